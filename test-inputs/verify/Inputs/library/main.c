void work(void);

int main(void) { work(); }
