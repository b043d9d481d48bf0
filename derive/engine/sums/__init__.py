"""The series of sums, products and integrals."""
