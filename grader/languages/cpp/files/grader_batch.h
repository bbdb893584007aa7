/* The harness of C and C++, as languages/repairing.hpp describes it. It is included in the author's
   file, so it declares nothing but names of its own. Each job is a child process. */

#ifdef __cplusplus
extern "C" {
#endif
int grader_batch_fork(void) __asm__("__fork");
int grader_batch_waitpid(int, int*, int) __asm__("waitpid");
int grader_batch_pipe(int*) __asm__("__pipe");
int grader_batch_dup2(int, int) __asm__("__dup2");
int grader_batch_close(int) __asm__("__close");
long grader_batch_seek(int, long, int) __asm__("lseek");
long grader_batch_pread(int, char*, unsigned long, long) __asm__("pread");
long grader_batch_put(int, const char*, unsigned long) __asm__("__write");
int grader_batch_print(int, const char*, ...) __asm__("dprintf");
int grader_batch_flush(void*) __asm__("fflush");
char* grader_batch_allocate(unsigned long, unsigned long) __asm__("calloc");
long grader_batch_number(char*, char**, int) __asm__("strtol");
int grader_batch_timer(int, const long*, void*) __asm__("setitimer");
void grader_batch_exit(int) __asm__("_exit");
#ifdef __cplusplus
}
#endif

static int grader_variant;
static int grader_batch_answers;
static int grader_batch_trace;
static int grader_batch_events;
static long grader_batch_steps;
static long grader_batch_limit;
static char grader_batch_seen[1 << 14];

static void grader_batch_mark(char letter, long number) {
  grader_batch_print(grader_batch_answers, "\x1e\x1f%c%ld\n", letter, number);
}

static int grader_step(void) {
  if (++grader_batch_steps <= grader_batch_limit) return 0;
  if (grader_batch_trace) grader_batch_flush(0);
  grader_batch_mark('E', 2);
  grader_batch_exit(0);
  return 0;
}

static int grader_batch_is_tracing(void) {
  return grader_batch_trace == 2 && ++grader_batch_events < 5000;
}

static int grader_hit(int statement) {
  if (!grader_batch_is_tracing() && (!grader_batch_trace || grader_batch_seen[statement])) return 0;
  grader_batch_seen[statement] = 1;
  grader_batch_flush(0);
  grader_batch_mark('H', statement);
  return 0;
}

static void grader_value(int place, long double value) {
  if (!grader_batch_is_tracing()) return;
  const int is_whole = value > -1e19L && value < 1e19L && value == (long long)value;
  grader_batch_print(grader_batch_answers, is_whole ? "\x1e\x1fV%d %.0Lf\n" : "\x1e\x1fV%d %Lg\n",
                     place, value);
}

/* Returns only in the process that is to run the job. */
static void grader_batch_serve(void) {
  const long size = grader_batch_seek(0, 0, 2);
  char* at = grader_batch_allocate(size + 1, 1);
  grader_batch_pread(0, at, size, 0);
  grader_batch_answers = (int)grader_batch_number(at, &at, 10);
  const long inputs = grader_batch_number(at, &at, 10);
  const long jobs = grader_batch_number(at, &at, 10);
  char** bounds = (char**)grader_batch_allocate(2 * inputs, sizeof(char*));
  for (long i = 0; i < inputs; ++i) {
    const long length = grader_batch_number(at, &at, 10);
    bounds[2 * i] = ++at;
    bounds[2 * i + 1] = at += length;
  }
  for (long job = 0; job < jobs; ++job) {
    grader_variant = (int)grader_batch_number(at, &at, 10);
    char** input = bounds + 2 * grader_batch_number(at, &at, 10);
    grader_batch_limit = grader_batch_number(at, &at, 10);
    grader_batch_trace = (int)grader_batch_number(at, &at, 10);
    grader_batch_mark('B', 0);
    const int child = grader_batch_fork();
    if (child <= 0) { /* where the sandbox allows no child, this process does one job */
      int ends[2];
      grader_batch_pipe(ends);
      grader_batch_put(ends[1], input[0], input[1] - input[0]);
      grader_batch_close(ends[1]);
      grader_batch_dup2(ends[0], 0);
      const long microseconds = 50000 + grader_batch_limit / 20;
      const long cpu_time[4] = {0, 0, microseconds / 1000000, microseconds % 1000000};
      grader_batch_timer(2, cpu_time, 0); /* ITIMER_PROF */
      return;
    }
    int status = 0;
    grader_batch_waitpid(child, &status, 0);
    grader_batch_mark('E', status == 27 ? 2 : status != 0); /* SIGPROF */
  }
  grader_batch_exit(0);
}

/* So that a variable that is never set does not happen to be 0. For tcc, glibc hides the longer
   spelling of `__attribute`. */
__attribute((noinline)) static void grader_batch_soil_stack(int words) {
  volatile long stack[1 << 11];
  while (words > 0) stack[(1 << 11) - words--] = 0x5a5a5a5a5a5a5a5a;
}

#ifdef __TINYC__
__attribute((constructor))
#else
__attribute((constructor(101)))
#endif
static void
grader_batch_begin(void) {
  grader_batch_soil_stack(1 << 11);
  grader_batch_serve();
  grader_batch_soil_stack(1 << 9); /* each page that a job writes to is copied */
}

__attribute((destructor)) static void grader_batch_end(void) {
  grader_batch_mark('S', grader_batch_steps);
}
