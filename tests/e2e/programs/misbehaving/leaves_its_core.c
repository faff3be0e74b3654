/* expect: pass */
int main(void) {
    cpu_set_t before, after;
    sched_getaffinity(0, sizeof before, &before);
    memset(&after, 0xff, sizeof after);
    sched_setaffinity(0, sizeof after, &after);
    sched_getaffinity(0, sizeof after, &after);
    return attempt(!CPU_EQUAL(&before, &after));
}
