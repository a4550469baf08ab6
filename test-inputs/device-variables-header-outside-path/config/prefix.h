#define QUIET _Pragma("nv_diag_suppress 177")
