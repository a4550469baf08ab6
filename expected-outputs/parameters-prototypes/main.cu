#include "search.h"

int main() { search<<<1, 1>>>(0, 1, search_frame()); }
