// Tabs, aligned lists, one item to a line and trailing comments are kept.
// RUN: %check-migration | not grep warning:

texture<float, 2> image;

__global__ void shift(
	float *out,
	int x, // column
	int y  // row
)
{
	*out = tex2D(image,
	             x, y);
}

void run( float *data, size_t pitch )
{
	cudaBindTexture2D( 0, image, data,
	                   16, 16, pitch );
	cudaBindTexture2D(0,
	                  image,
	                  data,
	                  16, 16, pitch);
	shift<<< 1, 1 >>>( data, 1, 2 );
	shift<<<1, 1>>>(data,
	                1,
	                2);
}

__global__ void blend(float *out) {
  *out = tex2D(image, 0, 0) * fmaxf(tex2D(image, 1,
                                          2),
                                    0);
}

void mix(float *data) { blend<<<1, 1>>>(data); }
