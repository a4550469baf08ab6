mkdir app && ln -s ../lib/deep/ramp.cuh app/view.cuh
tex2obj migrate --force
