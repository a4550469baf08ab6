flags = ['-gencode', 'arch=compute_35,code=sm_35', '-O3']
more = ["-gencode=arch=compute_50,code=sm_50",
        "-gencode=arch=compute_60,code=sm_60"]
single = ["-gencode=arch=compute_50,code=sm_50"]
guessed = "-arch=sm_%d" % detect()
