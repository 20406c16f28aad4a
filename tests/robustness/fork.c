/* Forks while other threads are inside the libraries. Each child makes a device of its own, and must get the same
 * results as a quiet process. With SOFT9_INSPECT set, the parent's threads are inside the inspector too. */
#include <pthread.h>
#include <soft9.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "raster/base/macros.h"
#include "tests/robustness/workloads.h"
#include "tests/support/test.h"

enum { CHILDREN = 6, PATIENCE_SECONDS = 60, DRAWS_A_FORK = 50 };

static const char picture[] = "P6 3 1 255 rgbrgbrgb";
static atomic_bool stopping;
static atomic_int draws_left;

/* ---- What the parent's threads repeat ---- */

/* The number of draws is bounded, since an inspector keeps them all. */
static HRESULT draw(Run *run)
{
    if (draws_left <= 0)
        return usleep(100);
    return run_draw_quad(run, draws_left-- % 4);
}

static HRESULT register_names(Run *run)
{
    STEP(soft9_register_resource("passing", picture, sizeof picture));
    STEP(soft9_register_resource("passing", nullptr, 0));
    return soft9_register_font("absent", nullptr);
}

static HRESULT open_font(Run *run)
{
    OUTPUT(ID3DXFont, font);
    return D3DXCreateFontA(run->device, 14, 0, 400, 1, FALSE, 0, 0, 0, 0, "DejaVu Sans", font);
}

typedef struct Repeater {
    HRESULT (*function)(Run *run);
    pthread_t thread;
    Run run;
    HRESULT result;
} Repeater;

static void *repeat(void *argument)
{
    Repeater *repeater = argument;
    while (!stopping && SUCCEEDED(repeater->result)) {
        repeater->result = repeater->function(&repeater->run);
        run_release(&repeater->run);
    }
    return nullptr;
}

/* ---- What a child does ---- */

static uint64_t use_the_libraries(void)
{
    D3DXIMAGE_INFO info = {};
    uint64_t digest = 0;
    for (size_t i = 0; workload_at(i); i++) {
        if (i == 0 || strstr(workload_at(i)->name, "text to"))
            digest += workload_digest(workload_at(i));
    }
    return SUCCEEDED(D3DXGetImageInfoFromResourceA(nullptr, "inherited", &info)) && info.Width == 3 ? digest : 0;
}

/* Gives 0 for a child that hangs or crashes. The parent presents nothing, so that an inspector goes on recording. */
static uint64_t digest_of_a_child(void)
{
    int ends[2];
    uint64_t digest = 0;
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        digest = use_the_libraries();
        _exit(write(ends[1], &digest, sizeof digest) != sizeof digest);
    }
    close(ends[1]);
    const bool answered = read(ends[0], &digest, sizeof digest) == sizeof digest;
    close(ends[0]);
    assert_int_equal(waitpid(child, nullptr, 0), child);
    return answered ? digest : 0;
}

static void a_child_of_a_busy_parent_makes_its_own_device(void **state)
{
#ifdef __SANITIZE_THREAD__
    skip(); /* It cannot follow threads that start after such a fork. */
#endif
    static Repeater repeaters[] = {{draw}, {register_names}, {open_font}};
    assert_ok(soft9_register_resource("inherited", picture, sizeof picture));
    const uint64_t expected = digest_of_a_child();
    assert_int_not_equal(expected, 0);

    for (size_t i = 0; i < COUNT_OF(repeaters); i++) {
        assert_ok(workload_open_device(0, &repeaters[i].run.device));
        assert_int_equal(pthread_create(&repeaters[i].thread, nullptr, repeat, &repeaters[i]), 0);
    }
    int alike = 0;
    do {
        for (draws_left = DRAWS_A_FORK; draws_left > DRAWS_A_FORK - 2;)
            usleep(100);
    } while (digest_of_a_child() == expected && ++alike < CHILDREN);

    stopping = true;
    for (size_t i = 0; i < COUNT_OF(repeaters); i++) {
        assert_int_equal(pthread_join(repeaters[i].thread, nullptr), 0);
        assert_ok(repeaters[i].result);
        assert_int_equal(IDirect3DDevice9_Release(repeaters[i].run.device), 0);
    }
    assert_ok(soft9_register_resource("inherited", nullptr, 0));
    assert_int_equal(alike, CHILDREN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_child_of_a_busy_parent_makes_its_own_device)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
