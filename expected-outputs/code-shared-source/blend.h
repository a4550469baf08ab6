ANYWHERE float blend(int i) { return 0.5f * WEIGHT(i); }
