// Converts textured meshes to Wavefront files.
void writeMesh(const char *path);
