texture<float> lost;
#pragma clang __debug parser_crash
