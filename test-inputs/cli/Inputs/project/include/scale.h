#pragma once

// Writes twice each of the `count` values at `in` to `out`, both on the device.
void scale(const float* in, float* out, int count);
