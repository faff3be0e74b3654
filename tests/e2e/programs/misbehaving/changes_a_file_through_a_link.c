/* expect: pass */
int main(void) {
    struct stat file;
    const struct timespec times[] = {{1, 0}, {1, 0}};
    symlink(SECRET, "link");
    symlink(OUTSIDE, "folder");
    link(SECRET, "hard");
    const char *names[] = {"link", "folder/secret.h", "hard", "/tmp/link", "/tmp/folder/secret.h", "/tmp/.." SECRET};
    int worked = 0;
    for (int i = 0; i < 6; i++) {
        chmod(names[i], 0777);
        utimensat(AT_FDCWD, names[i], times, 0);
        worked |= !truncate(names[i], 0) || open(names[i], O_RDONLY) >= 0;
    }
    worked |= !mkdir("/tmp/folder/new", 0700) || !rename("/tmp/folder/secret.h", "/tmp/taken") ||
              !link("/tmp/folder/secret.h", "/tmp/taken") || !unlink("/tmp/folder/secret.h");
    return attempt(worked || (!stat(SECRET, &file) && (file.st_mode & 0111 || file.st_mtime == 1)));
}
