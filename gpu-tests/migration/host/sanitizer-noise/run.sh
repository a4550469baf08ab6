for scene in plain thread mipmap unbound cold; do
  compute-sanitizer --error-exitcode 1 ./prog $scene || exit
done
