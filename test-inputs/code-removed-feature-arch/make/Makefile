# -arch=sm_13 served once.
SMS ?= 20 35 80
GENCODE = $(foreach sm,$(SMS),-gencode arch=compute_$(sm),code=sm_$(sm))
CARD = 52
ONE = -arch=sm_$(CARD)
ARCH := sm_35
FLAGS = -O2 -gencode arch=compute_30,code=sm_30 \
        -gencode arch=compute_35,code=\"sm_35,sm_37\" \
        -gencode arch=compute_86,code=sm_86 \
        -gencode=arch=compute_70,code=compute_70 -g
MORE = -gencode arch=compute_50,code=sm_50
MORE += -gencode arch=compute_60,code=sm_60
MORE += -gencode arch=compute_90,code=sm_90
FERMI  := -gencode arch=compute_20,code=sm_20
KEPLER := -gencode arch=compute_30,code=sm_30
BOTH := $(FERMI) $(KEPLER)
OS_ARCH = 32
ifeq ($(GPU),sm_20)
  OLD = -arch compute_20 -code sm_20,sm_21
endif
kernel_sm_20.o: kernel_sm_20.cu
	@echo "not for -arch=sm_10"
	nvcc -arch=sm_20 -c $<
