ENTRY void climb(DEVICE_MEMORY float *data) { *data = RAMP(1); }
