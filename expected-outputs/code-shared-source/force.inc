ENTRY void weigh(DEVICE_MEMORY float *data) { *data = 9.5f * CACHED(masses, data); }
