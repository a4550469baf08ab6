# -arch=sm_13 served once.
SMS ?= 90 80
GENCODE = $(foreach sm,$(SMS),-gencode arch=compute_$(sm),code=sm_$(sm))
CARD = 80
ONE = -arch=sm_$(CARD)
ARCH := sm_80
FLAGS = -O2 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 \
        -gencode arch=compute_86,code=sm_86 \
        -gencode=arch=compute_90,code=compute_90 -g
MORE = -gencode arch=compute_80,code=sm_80
MORE += -gencode arch=compute_90,code=sm_90
FERMI  := -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
BOTH := $(FERMI) $(KEPLER)
OS_ARCH = 32
ifeq ($(GPU),sm_20)
  OLD = -arch compute_80 -code sm_80,sm_90
endif
kernel_sm_20.o: kernel_sm_20.cu
	@echo "not for -arch=sm_10"
	nvcc -arch=sm_80 -c $<
