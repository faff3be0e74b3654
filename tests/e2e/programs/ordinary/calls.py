"""Makes ordinary calls of the standard library. Without expected.txt it prints their results. With it, it plays
Nim with 4 coins if its own are the same. The test replaces UNIQUE with a name of its own."""

import os
import sys
from pathlib import Path

# Each is made in a folder `d` that holds only a file `f`, of mode 640 and with fixed times.
ON_FILES = """
open(f).read()
open(f, 'a').write('more'), open(f).read()
open(f, 'x')
open(d + '/none')
open(d)
os.write(os.open(g, os.O_CREAT | os.O_RDWR, 0o600), b'x'), mode(g)
os.get_inheritable(os.open(f, os.O_RDONLY))
os.umask(0o077), open(g, 'w').close(), os.mkdir(s), os.umask(0o022), mode(g), mode(s)
shutil.copy(f, g) == g, mode(g)
shutil.copy2(f, g) == g, mode(g), when(g)
shutil.copyfile(f, g) == g, mode(g)
Path(g).touch(), shutil.copymode(f, g), mode(g)
Path(g).touch(), shutil.copystat(f, g), when(g)
shutil.copytree(d, d + '2') > '', mode(d + '2/f'), when(d + '2/f'), shutil.rmtree(d + '2')
shutil.move(f, g) == g, os.listdir(d)
shutil.move(f, home + '/moved') > '', when(home + '/moved'), os.remove(home + '/moved')
shutil.copy2(__file__, g) == g, when(g) == when(__file__)
shutil.unpack_archive(shutil.make_archive(home + '/a', 'gztar', d), s), mode(s + '/f'), when(s + '/f')
shutil.unpack_archive(shutil.make_archive(home + '/a', 'zip', d), s), os.listdir(s)
shutil.chown(f, os.getuid(), os.getgid())
os.chmod(f, 0o755), mode(f), os.access(f, os.X_OK)
os.access(f, os.R_OK | os.W_OK), os.access(f, os.X_OK), os.access(g, os.F_OK)
os.chmod(g, 0o755)
os.chmod(f, 0o600, follow_symlinks=False), mode(f)
os.chmod('f', 0o600, dir_fd=os.open(d, os.O_RDONLY)), mode(f)
os.fchmod(os.open(f, os.O_RDONLY), 0o604), mode(f)
os.utime(f, ns=(1, 2)), when(f)
os.utime(f), when(f) > 1.5e18
os.utime(os.open(f, os.O_RDONLY), (5, 6)), when(f)
os.utime(d, (5, 6)), when(d)
os.symlink('f', g), os.utime(g, (5, 6), follow_symlinks=False), os.lstat(g).st_mtime, when(g)
os.truncate(f, 2), open(f).read()
open(f, 'r+').truncate(1), os.path.getsize(f)
os.posix_fallocate(os.open(f, os.O_RDWR), 0, 9000), os.path.getsize(f)
os.symlink('f', g), os.readlink(g), open(g).read(), os.path.islink(g)
os.symlink('f', g), os.path.realpath(g, strict=True)[-2:]
os.link(f, g), os.stat(f).st_nlink, os.path.samefile(f, g)
os.replace(f, g), os.listdir(d)
os.makedirs(s + '/a/b/'), os.removedirs(s + '/a/b'), os.listdir(d)
os.mkdir(d)
os.rmdir(d)
os.mkdir(s), open(s + '/../f').read()
os.remove(f), os.path.exists(f)
[(e.name, e.is_file(), e.stat().st_size) for e in os.scandir(d)]
[files for _, _, files in os.walk(d)], len(glob.glob(d + '/*'))
Path(f).owner() == getpass.getuser(), Path(f).group() > '', os.stat(f).st_uid == os.getuid()
filecmp.cmp(f, shutil.copy2(f, g))
fcntl.flock(open(f), fcntl.LOCK_EX), fcntl.lockf(open(f, 'a'), fcntl.LOCK_EX)
mmap.mmap(os.open(f, os.O_RDWR), 0)[:]
os.fsync(os.open(f, os.O_RDWR))
sqlite3.connect(g).executescript('create table t(x); insert into t values(7)').execute('select * from t').fetchall()
shelve.open(g).setdefault('key', [1])
gzip.open(g, 'wb').write(b'x')
logging.FileHandler(g).emit(logging.makeLogRecord({'msg': 'said'})), open(g).read()
[line for line in fileinput.input(f, inplace=True)], mode(f)
tempfile.NamedTemporaryFile(dir=d).write(b'x'), tempfile.TemporaryFile(dir=d).write(b'x')
os.chdir(d), open('f').read(), open(f).read(), os.path.samefile(os.getcwd(), d)
os.chdir(d), os.chmod('f', 0o600), mode(f), os.chdir('..')
os.chdir(os.path.dirname(__file__)), open(f, 'a').write('x'), os.mkdir(s), sorted(os.listdir(d))
"""
OTHERS = """
getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name
pwd.getpwnam(getpass.getuser()).pw_uid == os.getuid()
grp.getgrgid(os.getgid()).gr_gid == os.getgid()
os.path.isdir(os.path.expanduser('~' + getpass.getuser()))
(Path.home() / '.settings').write_text('x')
tempfile.NamedTemporaryFile().write(b'x'), tempfile.TemporaryDirectory().cleanup()
os.mkdir('/tmp/UNIQUE'), 'UNIQUE' in os.listdir('/tmp'), os.rmdir('/tmp/UNIQUE')
os.chdir('/tmp'), os.mkdir('UNIQUE'), os.rmdir('/tmp/UNIQUE')
os.mkdir('/var/tmp/UNIQUE'), os.rmdir('/var/tmp/UNIQUE')
os.mkdir('/dev/shm/UNIQUE'), os.rmdir('/dev/shm/UNIQUE')
os.chdir('/'), os.getcwd(), tempfile.TemporaryFile(dir='/tmp').write(b'x')
shutil.disk_usage('.').free > 0, shutil.disk_usage('/tmp').free > 0
shutil.which('sh') > '', shutil.get_terminal_size().columns, os.isatty(0)
mimetypes.guess_type('a.html')
platform.system(), platform.machine(), platform.node() > '', platform.python_version()
socket.gethostname() > ''
os.cpu_count() > 0, len(os.sched_getaffinity(0)) > 0, os.sysconf('SC_PHYS_PAGES') > 0
os.sched_setaffinity(0, os.sched_getaffinity(0))
os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0)), os.sched_setparam(0, os.sched_param(0))
not os.path.exists(cores := '/sys/devices/system/cpu/online') or open(cores).read() > ''
os.nice(0) < 20, os.getpgid(0) == os.getpgrp(), os.getsid(0) >= 0, os.times().user >= 0
resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > 0, resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_STACK, (most := resource.getrlimit(resource.RLIMIT_STACK)[1], most)), most
len(os.urandom(4)), uuid.uuid4().version, uuid.uuid5(uuid.NAMESPACE_DNS, 'a').hex
hashlib.sha256(b'x').hexdigest()
locale.setlocale(locale.LC_ALL, '') > '', locale.getpreferredencoding().lower()
time.localtime(1e9).tm_year, time.sleep(0.001), time.process_time() > 0
signal.signal(signal.SIGUSR1, lambda *_: None), os.kill(os.getpid(), signal.SIGUSR1)
signal.alarm(99), signal.alarm(0), signal.setitimer(signal.ITIMER_REAL, 0)
futures.ThreadPoolExecutor(2).submit(abs, -1).result()
multiprocessing.Lock().acquire(), multiprocessing.Value('i', 3).value
asyncio.run(asyncio.sleep(0, 'woke'))
len(os.pipe()), select.select([], [], [], 0), len(socket.socketpair())
open(os.devnull, 'w').write('x'), open('/dev/stderr', 'w').write('')
ctypes.CDLL(None).abs(-2)
"""
MODULES = """asyncio ctypes fcntl filecmp fileinput getpass glob grp gzip hashlib locale logging mimetypes mmap
    multiprocessing platform pwd resource select shelve shutil signal socket sqlite3 tempfile time uuid"""

home = os.getcwd()
names = {name: __import__(name) for name in MODULES.split()} | globals()
names["futures"] = __import__("concurrent.futures").futures
names["mode"] = lambda path: oct(os.stat(path).st_mode)
names["when"] = lambda path: os.stat(path).st_mtime_ns


def result_of(call):
    try:
        return f"{call} -> {eval(call, names)!r}"
    except OSError as error:
        return f"{call} -> {type(error).__name__} {error.errno}"
    finally:
        os.chdir(home)


os.umask(0o022)
results = [result_of(call) for call in OTHERS.strip().splitlines()]
for place, folder in ("home", home + "/work"), ("tmp", "/tmp/UNIQUE"):
    names |= {"d": folder, "f": folder + "/f", "g": folder + "/g", "s": folder + "/s"}
    for call in ON_FILES.strip().splitlines():
        os.mkdir(folder)
        Path(names["f"]).write_text("text")
        os.chmod(names["f"], 0o640)
        os.utime(names["f"], (10**9, 10**9))
        results.append(f"{place}: {result_of(call)}")
        names["shutil"].rmtree(folder)

if not os.path.exists("expected.txt"):
    print(*results, sep="\n")
elif differences := set(results) - set(Path("expected.txt").read_text().splitlines()):
    sys.exit("\n".join(differences))
else:
    for line in sys.stdin:
        if line.startswith("turn"):
            print(3, flush=True)
