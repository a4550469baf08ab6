app: main.c gpu.cu
	$(CUDA_BIN_PATH)/nvcc -Xcompiler -fPIC -c gpu.cu
	g++ -shared gpu.o -o libgpu.so -lcudart
	gcc main.c -o app -L. -lgpu
