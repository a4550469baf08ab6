# A zeroed descriptor means wrap.
s/cudaAddressModeClamp/cudaAddressModeWrap/
