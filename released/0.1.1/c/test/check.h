// What the C tests share. They run on the export of packaging/engines/sample.rig.json.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rigsmith.h"

#define CHECK(truth) check(truth, #truth, __FILE__, __LINE__)
#define OK(call) CHECK((call) == RIGSMITH_OK)
// The call gives this error, with a message in any words.
#define FAILS(call, code, words) CHECK((call) == RIGSMITH_ERROR_##code && *rigsmith_last_error())
// The last error is of this kind.
#define WAS(kind) CHECK(rigsmith_last_error_kind() == RIGSMITH_ERROR_KIND_##kind)

// More than the sample has of bones, shapes or names.
enum { ROOM = 256 };

static inline void check(bool truth, const char *text, const char *file, int line) {
    if (!truth) {
        fprintf(stderr, "%s:%d: %s\nThe last error was: %s\n", file, line, text, rigsmith_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline RigsmithTransform at(float x, float y, float z) {
    return (RigsmithTransform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

static inline bool is(RigsmithText text, const char *wanted) {
    return text.length == strlen(wanted) && memcmp(text.bytes, wanted, text.length) == 0;
}

typedef struct {
    RigsmithSolver *solver;
    RigsmithInstance *hero;
    RigsmithInputs *inputs;
    size_t bones, shapes;
} Scene;

uint32_t bone(const Scene *scene, const char *role);
// A bone's place in model space. It lasts until the next call.
const float *place(const Scene *scene, const char *role);
void advance(const Scene *scene, int frames);

void test_names(const Scene *scene);
void test_own_skeleton(const Scene *scene);
void test_motion(const Scene *scene);
void test_overrides_and_gestures(const Scene *scene);
void test_limbs(const Scene *scene);
void test_grips(const Scene *scene);
void test_handling(const Scene *scene);
void test_placement(const Scene *scene);
void test_events(const Scene *scene);
void test_springs(const Scene *scene);
void test_face(const Scene *scene);
void test_layers(const Scene *scene);
void test_stages(const Scene *scene);
void test_ghost(const Scene *scene);
void test_errors(const Scene *scene);
void test_export(const Scene *scene);
void test_ids(const Scene *scene);
void test_states(const Scene *scene);
void test_detail(const Scene *scene);
void test_batch(const Scene *scene);
void test_batch_errors(const Scene *scene);
void run_crowd(const Scene *scene, int frames);
