# Written by `entroseries emit`. Do not edit: the next run replaces this file.
"""The Edgeworth series in any dimension, one order after another.

Each argument maps r to a whitened cumulant tensor of order r. Every contraction is a matrix product of
two earlier results, and is computed once.
"""

from collections.abc import Iterator

from .edgeworth_arrays import Array, Cumulants, contract


def negentropy(rho: Cumulants) -> Iterator[Array]:
    """E_p[ln(p/phi)]."""

    # Order 1
    rho3 = rho[3]
    t1 = contract("abc,abc->", rho3, rho3)
    yield 1/12 * t1

    # Order 2
    rho4 = rho[4]
    t2 = contract("abe,cde->abcd", rho3, rho3)
    t3 = contract("abcd,acbd->", t2, t2)
    t4 = contract("abcd,abcd->", rho4, t2)
    t5 = contract("abcd,abcd->", t2, t2)
    t6 = contract("abcd,abcd->", rho4, rho4)
    yield 1/48 * t6 - 1/8 * t4 + 1/16 * t5 + 1/12 * t3

    # Order 3
    rho5 = rho[5]
    t7 = contract("abef,cdef->abcd", rho4, rho4)
    t8 = contract("abcd,abcd->", rho4, t7)
    t9 = contract("abcd,acbd->", t7, t2)
    t10 = contract("aebf,cedf->abcd", t2, t2)
    t11 = contract("abcd,abcd->", rho4, t10)
    t12 = contract("abcd,cabd->", t2, t10)
    t13 = contract("abdef,cdef->abc", rho5, rho4)
    t14 = contract("abc,abc->", t13, rho3)
    t15 = contract("abdef,decf->abc", rho5, t2)
    t16 = contract("abc,abc->", t15, rho3)
    t17 = contract("abde,cde->abc", rho4, rho3)
    t18 = contract("ade,bdce->abc", rho3, t2)
    t19 = contract("abc,acb->", t17, t18)
    t20 = contract("cda,bcd->ab", t17, rho3)
    t21 = contract("acd,bcd->ab", rho3, rho3)
    t22 = contract("ab,ab->", t20, t21)
    t23 = contract("acde,bcde->ab", rho4, rho4)
    t24 = contract("ab,ab->", t23, t21)
    t25 = contract("acd,bcd->ab", t17, rho3)
    t26 = contract("ab,ab->", t25, t21)
    t27 = contract("acd,cbd->ab", rho3, t18)
    t28 = contract("ab,ab->", t21, t27)
    t29 = contract("abc,abc->", t17, t17)
    t30 = contract("abc,acb->", t17, t17)
    t31 = contract("abc,abc->", t18, t18)
    t32 = contract("abcde,abcde->", rho5, rho5)
    t33 = contract("acbd,cd->ab", t2, t21)
    t34 = contract("ab,ba->", t21, t33)
    t35 = contract("ca,cb->ab", t21, t21)
    t36 = contract("ab,ab->", t21, t35)
    yield (
        1/240 * t32 - 1/48 * t8 - 1/12 * t14 + 1/24 * t24 + 1/16 * t29 + 1/4 * t9 + 1/8 * t30 + 1/8 * t16
        - 1/16 * t22 - 1/2 * t19 - 3/8 * t11 - 1/4 * t26 + 1/16 * t34 + 1/4 * t28 + 1/3 * t31 + 1/48 * t36
        + 5/72 * t12
    )


def matched_cross(rho: Cumulants, tau: Cumulants) -> Iterator[Array]:
    """E_p[ln(q/phi)] when p, with cumulants rho, and q, with cumulants tau, share two moments."""

    # Order 1
    rho3 = rho[3]
    tau3 = tau[3]
    t1 = contract("abc,abc->", rho3, tau3)
    t2 = contract("abc,abc->", tau3, tau3)
    yield 1/6 * t1 - 1/12 * t2

    # Order 2
    rho4 = rho[4]
    tau4 = tau[4]
    t3 = contract("abe,cde->abcd", tau3, tau3)
    t4 = contract("ade,bdce->abc", tau3, t3)
    t5 = contract("abc,abc->", rho3, t4)
    t6 = contract("abc,abc->", tau3, t4)
    t7 = contract("abcd,abcd->", rho4, t3)
    t8 = contract("abde,cde->abc", tau4, rho3)
    t9 = contract("abc,abc->", t8, tau3)
    t10 = contract("abcd,abcd->", tau4, t3)
    t11 = contract("acd,bcd->ab", rho3, tau3)
    t12 = contract("acd,bcd->ab", tau3, tau3)
    t13 = contract("ab,ab->", t11, t12)
    t14 = contract("ab,ab->", t12, t12)
    t15 = contract("abcd,abcd->", rho4, tau4)
    t16 = contract("abcd,abcd->", tau4, tau4)
    yield (
        1/24 * t15 - 1/48 * t16 - 1/8 * t7 - 1/4 * t9 + 1/4 * t10 + 1/3 * t5 + 1/4 * t13 - 3/16 * t14 - 1/4
        * t6
    )


def general_cross(kappa: Cumulants, tau: Cumulants) -> Iterator[Array]:
    """E_p[ln(q/phi)] in q's standard units, in which p has the mean delta and the covariance I + s.

    Order K holds the terms in n^-(K - 1/2) and n^-K.
    """

    # Order 1
    delta, s = kappa[1], kappa[2]
    kappa3 = kappa[3]
    tau3 = tau[3]
    tau4 = tau[4]
    t1 = contract("abd,cd->abc", tau3, s)
    t2 = contract("abc,acb->", t1, t1)
    t3 = contract("abc,abc->", tau3, t1)
    t4 = contract("abcd,cd->ab", tau4, s)
    t5 = contract("ab,ab->", t4, s)
    t6 = contract("abc,c->ab", tau3, delta)
    t7 = contract("ac,bc->ab", t6, t6)
    t8 = contract("ab,ab->", s, t7)
    t9 = contract("abc,bc->a", tau3, s)
    t10 = contract("ab,b->a", t6, delta)
    t11 = contract("a,a->", t9, t10)
    t12 = contract("a,a->", t9, t9)
    t13 = contract("abc,abc->", kappa3, tau3)
    t14 = contract("abc,abc->", tau3, tau3)
    t15 = contract("ab,ab->", s, t6)
    t16 = contract("ab,ab->", t6, t6)
    t17 = contract("abcd,d->abc", tau4, delta)
    t18 = contract("abc,c->ab", t17, delta)
    t19 = contract("ab,ab->", s, t18)
    t20 = contract("a,a->", t10, t10)
    t21 = contract("a,a->", t10, delta)
    t22 = contract("ab,b->a", t18, delta)
    t23 = contract("a,a->", t22, delta)
    yield (
        1/6 * t21 + 1/2 * t15 + 1/24 * t23 + 1/6 * t13 - 1/8 * t20 - 1/4 * t16 - 1/12 * t14 + 1/4 * t19
        - 1/4 * t3 - 1/2 * t8 - 1/4 * t11 + 1/8 * t5 - 1/8 * t12 - 1/4 * t2
    )

    # Order 2
    kappa4 = kappa[4]
    tau5 = tau[5]
    tau6 = tau[6]
    t24 = contract("abcdef,ef->abcd", tau6, s)
    t25 = contract("abcd,cd->ab", t24, s)
    t26 = contract("ab,ab->", t25, s)
    t27 = contract("abe,cde->abcd", tau3, tau3)
    t28 = contract("ade,bdce->abc", tau3, t27)
    t29 = contract("abc,abc->", kappa3, t28)
    t30 = contract("adbe,ced->abc", t27, t1)
    t31 = contract("abc,abc->", kappa3, t30)
    t32 = contract("acd,dcb->ab", t1, t30)
    t33 = contract("ab,ab->", t32, s)
    t34 = contract("abc,abc->", tau3, t30)
    t35 = contract("abce,de->abcd", tau4, s)
    t36 = contract("acde,bced->ab", t35, t35)
    t37 = contract("ab,ab->", t36, s)
    t38 = contract("cad,bdc->ab", t30, t1)
    t39 = contract("ab,ab->", t38, s)
    t40 = contract("abc,abc->", tau3, t28)
    t41 = contract("abcd,abdc->", t35, t35)
    t42 = contract("abc,bca->", t30, t1)
    t43 = contract("abc,acb->", t30, t1)
    t44 = contract("acde,cdbe->ab", t35, t27)
    t45 = contract("ab,ab->", t44, s)
    t46 = contract("abcde,de->abc", tau5, s)
    t47 = contract("acd,bcd->ab", t46, t1)
    t48 = contract("ab,ab->", t47, s)
    t49 = contract("abde,dec->abc", t35, t1)
    t50 = contract("abc,acb->", t49, t1)
    t51 = contract("abde,ced->abc", t35, t1)
    t52 = contract("abc,acb->", t51, t1)
    t53 = contract("abc,bc->a", t46, s)
    t54 = contract("a,a->", t53, t10)
    t55 = contract("a,a->", t53, t9)
    t56 = contract("abcd,abcd->", kappa4, t27)
    t57 = contract("abde,cde->abc", tau4, kappa3)
    t58 = contract("abc,abc->", t57, tau3)
    t59 = contract("abcd,abcd->", tau4, t27)
    t60 = contract("abc,acb->", t57, t1)
    t61 = contract("abde,cde->abc", tau4, tau3)
    t62 = contract("abc,abc->", t61, t1)
    t63 = contract("abc,acb->", t61, t1)
    t64 = contract("abc,abc->", t49, tau3)
    t65 = contract("acde,cebd->ab", t35, t27)
    t66 = contract("ab,ab->", t65, s)
    t67 = contract("abcd,abcd->", tau4, t35)
    t68 = contract("abc,abc->", t46, kappa3)
    t69 = contract("abc,abc->", t46, tau3)
    t70 = contract("abc,abc->", t46, t1)
    t71 = contract("ac,bc->ab", s, t6)
    t72 = contract("acbd,dc->ab", t27, t71)
    t73 = contract("ab,ba->", t72, t71)
    t74 = contract("abd,cd->abc", tau3, t6)
    t75 = contract("acd,bcd->ab", kappa3, t74)
    t76 = contract("ab,ab->", t75, t6)
    t77 = contract("acd,bdc->ab", t1, t74)
    t78 = contract("ab,ab->", t77, t6)
    t79 = contract("ab,ab->", t72, t6)
    t80 = contract("abd,cd->abc", t17, s)
    t81 = contract("acd,bdc->ab", t1, t80)
    t82 = contract("ab,ab->", t81, t6)
    t83 = contract("abcd,bdc->a", t35, t1)
    t84 = contract("a,a->", t83, t10)
    t85 = contract("a,a->", t83, t9)
    t86 = contract("acd,bcd->ab", kappa3, tau3)
    t87 = contract("acd,bcd->ab", tau3, tau3)
    t88 = contract("ab,ab->", t86, t87)
    t89 = contract("acd,bcd->ab", tau3, t1)
    t90 = contract("ab,ba->", t86, t89)
    t91 = contract("ab,ab->", t87, t89)
    t92 = contract("acd,bdc->ab", t1, t1)
    t93 = contract("ab,ab->", t87, t92)
    t94 = contract("ca,bc->ab", t89, s)
    t95 = contract("ab,ba->", t87, t94)
    t96 = contract("ab,ab->", t89, t92)
    t97 = contract("abc,acb->", t74, t74)
    t98 = contract("abc,acb->", t80, t80)
    t99 = contract("ab,ab->", t77, t71)
    t100 = contract("ab,ab->", t72, t71)
    t101 = contract("ca,bc->ab", t71, t6)
    t102 = contract("ab,ab->", t87, t101)
    t103 = contract("abcd,cd->ab", tau4, t71)
    t104 = contract("ab,ab->", t103, t71)
    t105 = contract("ab,ab->", t89, t101)
    t106 = contract("ab,ab->", t103, t6)
    t107 = contract("abc,abc->", t74, t80)
    t108 = contract("abcde,e->abcd", tau5, delta)
    t109 = contract("abcd,cd->ab", t108, s)
    t110 = contract("ab,ab->", t109, t71)
    t111 = contract("ca,bc->ab", t87, s)
    t112 = contract("ab,ba->", t87, t111)
    t113 = contract("acd,bcd->ab", tau3, t80)
    t114 = contract("ab,ab->", t113, t71)
    t115 = contract("ab,ba->", t113, t71)
    t116 = contract("ab,ba->", t89, t94)
    t117 = contract("bc,abc->a", t86, tau3)
    t118 = contract("a,a->", t117, t10)
    t119 = contract("abc,bc->a", tau3, t87)
    t120 = contract("a,a->", t119, t10)
    t121 = contract("a,a->", t117, t9)
    t122 = contract("a,a->", t119, t9)
    t123 = contract("abc,bc->a", tau3, t111)
    t124 = contract("a,a->", t123, t10)
    t125 = contract("abc,bc->a", tau3, t89)
    t126 = contract("a,a->", t125, t10)
    t127 = contract("a,a->", t123, t9)
    t128 = contract("a,a->", t9, t125)
    t129 = contract("abc,bc->a", tau3, t94)
    t130 = contract("a,a->", t129, t10)
    t131 = contract("abc,bc->a", tau3, t92)
    t132 = contract("a,a->", t131, t10)
    t133 = contract("a,a->", t9, t129)
    t134 = contract("a,a->", t9, t131)
    t135 = contract("ab,ab->", t86, t6)
    t136 = contract("ab,ab->", t87, t6)
    t137 = contract("ab,ab->", t109, s)
    t138 = contract("ab,ab->", t89, t6)
    t139 = contract("ab,ba->", t87, t71)
    t140 = contract("ab,ab->", t113, s)
    t141 = contract("ab,ab->", t92, t6)
    t142 = contract("ab,ba->", t89, t71)
    t143 = contract("acd,bcd->ab", kappa3, t17)
    t144 = contract("ab,ab->", t143, t6)
    t145 = contract("ab,ab->", t86, t18)
    t146 = contract("abcd,cd->ab", tau4, t6)
    t147 = contract("ab,ab->", t146, t6)
    t148 = contract("abc,abc->", t74, t17)
    t149 = contract("ab,ab->", t87, t18)
    t150 = contract("abc,abc->", t17, t80)
    t151 = contract("ab,ab->", t109, t6)
    t152 = contract("abcdef,f->abcde", tau6, delta)
    t153 = contract("abcde,e->abcd", t152, delta)
    t154 = contract("abcd,cd->ab", t153, s)
    t155 = contract("ab,ab->", t154, s)
    t156 = contract("ab,ba->", t86, t7)
    t157 = contract("ab,ab->", t87, t87)
    t158 = contract("ab,ab->", t87, t7)
    t159 = contract("ab,ab->", t4, t86)
    t160 = contract("acd,bcd->ab", tau3, t17)
    t161 = contract("ab,ab->", t160, t71)
    t162 = contract("ab,ab->", t4, t87)
    t163 = contract("ab,ab->", t113, t6)
    t164 = contract("ab,ab->", t89, t18)
    t165 = contract("ab,ab->", t111, t18)
    t166 = contract("abcd,d->abc", t108, delta)
    t167 = contract("acd,bcd->ab", t1, t166)
    t168 = contract("ab,ab->", t167, s)
    t169 = contract("ab,ab->", t89, t7)
    t170 = contract("ab,ba->", t111, t7)
    t171 = contract("ab,ab->", t4, t89)
    t172 = contract("ab,ab->", t92, t18)
    t173 = contract("ab,ab->", t4, t111)
    t174 = contract("ab,ab->", t94, t18)
    t175 = contract("ab,ab->", t89, t89)
    t176 = contract("ab,ab->", t92, t7)
    t177 = contract("ab,ba->", t94, t7)
    t178 = contract("ab,ab->", t4, t92)
    t179 = contract("ab,ab->", t4, t94)
    t180 = contract("abcd,bcd->a", tau4, kappa3)
    t181 = contract("a,a->", t180, t10)
    t182 = contract("abcd,bcd->a", tau4, tau3)
    t183 = contract("a,a->", t182, t10)
    t184 = contract("a,a->", t180, t9)
    t185 = contract("a,a->", t182, t9)
    t186 = contract("abc,bc->a", t61, s)
    t187 = contract("a,a->", t186, t10)
    t188 = contract("a,a->", t186, t9)
    t189 = contract("abcd,abcd->", kappa4, tau4)
    t190 = contract("abcd,abcd->", tau4, tau4)
    t191 = contract("abc,bc->a", tau3, t101)
    t192 = contract("a,a->", t191, t10)
    t193 = contract("a,a->", t9, t191)
    t194 = contract("ab,ab->", t101, t18)
    t195 = contract("ab,ab->", t4, t101)
    t196 = contract("abc,bc->a", t17, t71)
    t197 = contract("a,a->", t196, t10)
    t198 = contract("ba,b->a", t89, t10)
    t199 = contract("a,a->", t198, t10)
    t200 = contract("ba,b->a", t87, t10)
    t201 = contract("a,a->", t9, t200)
    t202 = contract("a,a->", t9, t196)
    t203 = contract("a,a->", t9, t198)
    t204 = contract("ba,b->a", t89, t9)
    t205 = contract("a,a->", t9, t204)
    t206 = contract("abc,c->ab", tau3, t10)
    t207 = contract("ab,b->a", t206, t10)
    t208 = contract("a,a->", t207, t10)
    t209 = contract("abc,bc->a", tau3, t6)
    t210 = contract("abc,bc->a", t17, s)
    t211 = contract("a,a->", t209, t210)
    t212 = contract("abc,bc->a", tau3, t71)
    t213 = contract("a,a->", t209, t212)
    t214 = contract("a,a->", t9, t207)
    t215 = contract("a,a->", t212, t210)
    t216 = contract("ab,b->a", t206, t9)
    t217 = contract("a,a->", t9, t216)
    t218 = contract("abc,c->ab", tau3, t9)
    t219 = contract("b,ab->a", t9, t218)
    t220 = contract("a,a->", t9, t219)
    t221 = contract("ab,ab->", t71, t18)
    t222 = contract("ab,ab->", t71, t7)
    t223 = contract("ab,ab->", t4, t71)
    t224 = contract("ac,bc->ab", t18, t18)
    t225 = contract("ab,ab->", s, t224)
    t226 = contract("abc,c->ab", t166, delta)
    t227 = contract("ab,ab->", t71, t226)
    t228 = contract("a,a->", t200, t10)
    t229 = contract("ca,bc->ab", t7, t18)
    t230 = contract("ab,ab->", s, t229)
    t231 = contract("ac,bc->ab", s, t18)
    t232 = contract("ab,ab->", t4, t231)
    t233 = contract("ab,ab->", t101, t7)
    t234 = contract("ac,cb->ab", s, t7)
    t235 = contract("ab,ab->", t4, t234)
    t236 = contract("ac,bc->ab", t4, s)
    t237 = contract("ab,ab->", t4, t236)
    t238 = contract("ab,ab->", t218, t218)
    t239 = contract("ab,b->a", t6, t10)
    t240 = contract("a,a->", t209, t239)
    t241 = contract("a,a->", t210, t239)
    t242 = contract("a,a->", t212, t239)
    t243 = contract("b,ab->a", t209, t6)
    t244 = contract("a,a->", t9, t243)
    t245 = contract("b,ab->a", t210, t6)
    t246 = contract("a,a->", t9, t245)
    t247 = contract("b,ab->a", t212, t6)
    t248 = contract("a,a->", t9, t247)
    t249 = contract("a,a->", t209, t10)
    t250 = contract("a,a->", t210, t10)
    t251 = contract("a,a->", t9, t209)
    t252 = contract("a,a->", t212, t10)
    t253 = contract("a,a->", t9, t210)
    t254 = contract("a,a->", t9, t212)
    t255 = contract("abc,bc->a", t17, t6)
    t256 = contract("a,a->", t255, t10)
    t257 = contract("ab,ab->", t206, t18)
    t258 = contract("a,a->", t209, t22)
    t259 = contract("a,a->", t210, t22)
    t260 = contract("abc,bc->a", t166, s)
    t261 = contract("a,a->", t260, t10)
    t262 = contract("a,a->", t209, t209)
    t263 = contract("ab,ab->", t206, t7)
    t264 = contract("a,a->", t9, t255)
    t265 = contract("ab,ab->", t4, t206)
    t266 = contract("ab,ab->", t218, t18)
    t267 = contract("ab,ab->", t206, t231)
    t268 = contract("a,a->", t212, t22)
    t269 = contract("a,a->", t210, t210)
    t270 = contract("a,a->", t9, t260)
    t271 = contract("ab,ab->", t218, t7)
    t272 = contract("ab,ab->", t206, t234)
    t273 = contract("ab,ab->", t4, t218)
    t274 = contract("ab,ab->", t236, t206)
    t275 = contract("ab,ab->", t218, t231)
    t276 = contract("ab,ab->", t218, t234)
    t277 = contract("a,a->", t212, t212)
    t278 = contract("ab,ab->", t236, t218)
    t279 = contract("abc,abc->", kappa3, t17)
    t280 = contract("abc,abc->", tau3, t17)
    t281 = contract("ab,ab->", t160, s)
    t282 = contract("abc,abc->", t17, t17)
    t283 = contract("abc,abc->", kappa3, t166)
    t284 = contract("abc,abc->", tau3, t166)
    t285 = contract("abc,abc->", t1, t166)
    t286 = contract("a,a->", t239, t10)
    t287 = contract("a,a->", t9, t239)
    t288 = contract("b,ab->a", t9, t6)
    t289 = contract("a,a->", t9, t288)
    t290 = contract("ab,b->a", t18, t10)
    t291 = contract("a,a->", t290, t10)
    t292 = contract("a,a->", t239, t22)
    t293 = contract("a,a->", t239, t239)
    t294 = contract("ab,b->a", t4, t10)
    t295 = contract("a,a->", t294, t10)
    t296 = contract("a,a->", t9, t290)
    t297 = contract("a,a->", t288, t22)
    t298 = contract("a,a->", t288, t239)
    t299 = contract("a,a->", t294, t9)
    t300 = contract("b,ab->a", t9, t18)
    t301 = contract("a,a->", t9, t300)
    t302 = contract("a,a->", t288, t288)
    t303 = contract("ab,b->a", t4, t9)
    t304 = contract("a,a->", t303, t9)
    t305 = contract("ab,ab->", t6, t18)
    t306 = contract("ab,ab->", s, t226)
    t307 = contract("ab,ab->", t6, t7)
    t308 = contract("ab,ab->", t4, t6)
    t309 = contract("ab,ab->", t18, t18)
    t310 = contract("ab,ab->", t6, t226)
    t311 = contract("abcd,d->abc", t153, delta)
    t312 = contract("abc,c->ab", t311, delta)
    t313 = contract("ab,ab->", s, t312)
    t314 = contract("ab,ab->", t7, t18)
    t315 = contract("ab,ab->", t4, t18)
    t316 = contract("ab,ab->", t7, t7)
    t317 = contract("ab,ab->", t4, t7)
    t318 = contract("ab,ab->", t4, t4)
    t319 = contract("a,a->", t10, t22)
    t320 = contract("a,a->", t9, t22)
    t321 = contract("a,a->", t22, t22)
    t322 = contract("ab,b->a", t226, delta)
    t323 = contract("a,a->", t10, t322)
    t324 = contract("a,a->", t9, t322)
    t325 = contract("a,a->", t322, delta)
    t326 = contract("ab,b->a", t312, delta)
    t327 = contract("a,a->", t326, delta)
    yield (
        1/120 * t325 + 1/6 * t279 - 1/12 * t319 - 1/4 * t305 - 1/6 * t280 + 1/12 * t306 - 1/2 * t135 + 1/3
        * t307 + 1/2 * t136 + 1/8 * t286 + 1/4 * t249 - 1/4 * t308 - 1/2 * t281 - 1/4 * t250 - 1/2 * t221
        - 1/12 * t320 + 1/8 * t137 + 1 * t138 + 1/2 * t222 + 1/2 * t139 + 1/4 * t287 + 1/4 * t251 + 1/2
        * t252 - 1/2 * t223 - 1/2 * t140 - 1/4 * t253 + 1/4 * t141 + 1/8 * t289 + 1/2 * t254 + 1 * t142
        + 1/720 * t327 + 1/24 * t189 - 1/72 * t321 - 1/16 * t309 - 1/12 * t282 - 1/48 * t190 + 1/12 * t283
        - 1/48 * t323 - 1/12 * t310 - 1/12 * t284 + 1/48 * t313 - 1/8 * t56 - 1/12 * t181 - 1/4 * t58 - 1/2
        * t144 - 1/4 * t145 + 1/8 * t147 + 1/4 * t59 + 1/16 * t291 + 1/4 * t256 + 1/12 * t183 + 1 * t148
        + 1/2 * t314 + 1/4 * t149 + 1/8 * t257 + 1/12 * t292 + 1/12 * t258 - 1/12 * t67 - 1/4 * t150 - 1/8
        * t315 - 1/8 * t225 - 1/12 * t259 + 1/12 * t68 - 1/12 * t69 - 1/4 * t151 - 1/4 * t285 - 1/8 * t261
        - 1/6 * t227 - 1/48 * t324 + 1/16 * t155 + 1/3 * t29 + 1/2 * t76 + 1/2 * t156 + 1/4 * t88 + 1/4
        * t118 - 3/16 * t157 - 1/4 * t40 - 3/8 * t316 - 3/4 * t158 - 1/8 * t262 - 1 * t97 - 1/4 * t240 - 1/8
        * t293 - 1/16 * t228 - 1/4 * t120 - 1/2 * t263 - 1/48 * t208 - 1/12 * t184 - 1/2 * t60 - 1/4 * t159
        + 1/12 * t185 + 1/8 * t62 + 1 * t63 + 1/2 * t106 + 1/4 * t264 + 1/4 * t187 + 1/2 * t161 + 1/16
        * t295 + 1/2 * t317 + 1/4 * t162 + 2 * t163 + 1/2 * t197 + 1/2 * t164 + 1/4 * t194 + 1/8 * t296
        + 1/12 * t297 + 1/8 * t265 + 1/2 * t107 + 1/8 * t266 + 1/4 * t241 + 1/4 * t211 + 1/4 * t165 + 1/2
        * t230 + 1/4 * t267 + 1/6 * t268 - 1/16 * t318 - 1/8 * t41 - 1/8 * t269 - 1/4 * t98 - 1/4 * t232
        - 1/4 * t70 - 1/16 * t54 - 1/2 * t110 - 1/4 * t168 - 1/8 * t270 + 1/48 * t26 + 1/2 * t90 + 1/4
        * t121 + 1/2 * t31 - 3/4 * t91 - 1/4 * t122 - 1/8 * t112 - 1 * t34 - 3/2 * t169 - 1/2 * t233 - 1/2
        * t170 - 1/2 * t271 - 1/4 * t298 - 1/2 * t213 - 3/4 * t78 - 2 * t79 - 1/4 * t102 - 1/2 * t242 - 1/8
        * t199 - 1/4 * t244 - 1/4 * t124 - 1/2 * t126 - 1/8 * t201 - 1/2 * t272 - 1/4 * t192 - 1/16 * t214
        + 1/2 * t64 + 1/4 * t188 + 1/4 * t45 + 1/8 * t273 + 1/2 * t171 + 1/4 * t195 + 1 * t66 + 1/2 * t104
        + 1/4 * t84 + 1/8 * t299 + 1 * t114 + 1/2 * t202 + 1/16 * t301 + 1/8 * t172 + 1/2 * t82 + 1/4 * t173
        + 1/2 * t235 + 1/4 * t274 + 1/2 * t215 + 1 * t115 + 1/4 * t246 + 1/4 * t275 + 1/2 * t174 - 1/8
        * t237 - 1/12 * t37 - 1/16 * t55 - 1/4 * t48 - 1/8 * t93 - 1/2 * t95 - 1/4 * t127 - 1 * t42 - 3/4
        * t175 - 3/8 * t43 - 1/4 * t176 - 1 * t177 - 1/2 * t276 - 1 * t99 - 1/8 * t302 - 1/16 * t238 - 1/2
        * t73 - 1/2 * t277 - 1/2 * t105 - 1/4 * t203 - 1/2 * t128 - 1/2 * t100 - 1/2 * t248 - 1/4 * t193
        - 1/2 * t130 - 1/16 * t217 - 1/8 * t132 + 1/8 * t178 + 1/4 * t85 + 1/2 * t50 + 1/16 * t304 + 1/2
        * t179 + 1/2 * t52 + 1/4 * t278 - 1/6 * t33 - 1/2 * t116 - 1/4 * t96 - 1/2 * t39 - 1/8 * t205 - 1/2
        * t133 - 1/48 * t220 - 1/8 * t134
    )
