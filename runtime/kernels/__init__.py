"""What printed kernels call. Each printed file holds a copy of the functions and classes that it needs."""
