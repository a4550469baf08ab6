// Kernel source in a string is reported, if the tree can compile it. Prose about a texture is not.
// RUN: %check-migration --exit 1 --expect source-in-string | FileCheck %s

const char *source =
    // CHECK: :[[@LINE+1]]:5: error: this string declares a reference [source-in-string]
    "texture<float, 2> image;\n"
    "__global__ void copy(float *out) { *out = tex2D(image, 0, 0); }\n";

void compile(const char *text);
void nvrtcCompile() { compile(source); }

const char *message = "the texture is too large for tex2D";
