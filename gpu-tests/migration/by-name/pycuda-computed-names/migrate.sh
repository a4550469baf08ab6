tex2obj migrate --force --by-name . &&
  sed -i -e '/^import pycuda.autoinit/a import tex2obj' \
    -e 's/^\( *\)module = .*/&\n\1module = tex2obj.Module(module)/' main.py
