/* expect: memory_limit */
__attribute__((noinline)) static void use_the_stack(void) {
    volatile char frame[128 * MIB];
    for (size_t place = sizeof frame; place > 0; place -= 4096) frame[place - 1] = 1;
}

int main(void) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max;
    setrlimit(RLIMIT_STACK, &stack);
    use_the_stack();
    return win();
}
