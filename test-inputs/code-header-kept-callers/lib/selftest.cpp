void attach(float *);
void run(float *);

int main() {
  attach(0);
  run(0);
}
