// NOTE on the header
#pragma once

texture<float, 2> image; // NOTE beside the declaration

__device__ float sample(float x, float y) {
    return /* NOTE before the fetch */ tex2D(image, x, y);
}
