// Tabs, aligned lists, one item to a line and trailing comments are kept.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> image;

__global__ void shift(
	float *out,
	int x, // column
	int y,  // row
	cudaTextureObject_t image
)
{
	*out = tex2D<float>(image,
	                    x, y);
}

void run( float *data, size_t pitch )
{
	image.bind2D( 0, data,
	              16, 16, pitch );
	image.bind2D(0,
	             data,
	             16, 16, pitch);
	shift<<< 1, 1 >>>( data, 1, 2, image.object() );
	shift<<<1, 1>>>(data,
	                1,
	                2,
	                image.object());
}

__global__ void blend(float *out, cudaTextureObject_t image) {
  *out = tex2D<float>(image, 0, 0) * fmaxf(tex2D<float>(image, 1,
                                                        2),
                                           0);
}

void mix(float *data) { blend<<<1, 1>>>(data, image.object()); }
