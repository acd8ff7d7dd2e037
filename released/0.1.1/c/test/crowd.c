// Level of detail, and the batch update. The C# tests have its threads, which outlive a batch for too long for
// valgrind.

#include "check.h"

enum { MEMBERS = 3, SKIN_BONES = 2, MATRIX = 16, SKIN_FLOATS = SKIN_BONES * MATRIX, FLOATS = MEMBERS * SKIN_FLOATS };

static const float FRAME = 1.0f / 60;
// The identity, and then a move of 1 down.
static const float INVERSE_BINDS[SKIN_FLOATS] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};

// Copies of the hero, one at each level of detail, that share the scene's inputs.
typedef struct {
    RigsmithBatch *batch;
    RigsmithInstance *members[MEMBERS];
    RigsmithInputs *inputs[MEMBERS];
    float matrices[FLOATS];
} Crowd;

static Crowd gather(const Scene *scene, const uint32_t skin[SKIN_BONES]) {
    const char *actions[MEMBERS] = {"walk", "run", "wave"};
    const RigsmithDetail levels[MEMBERS] = {RIGSMITH_DETAIL_FULL, RIGSMITH_DETAIL_MEDIUM, RIGSMITH_DETAIL_DISTANT};
    Crowd crowd = {0};
    OK(rigsmith_batch_new(skin, SKIN_BONES, INVERSE_BINDS, SKIN_FLOATS, &crowd.batch));
    for (int member = 0; member < MEMBERS; member++) {
        OK(rigsmith_instance_clone(scene->hero, &crowd.members[member]));
        OK(rigsmith_instance_play(crowd.members[member], actions[member]));
        OK(rigsmith_instance_set_detail(crowd.members[member], levels[member]));
        crowd.inputs[member] = scene->inputs;
    }
    return crowd;
}

static RigsmithStatus update(Crowd *crowd) {
    return rigsmith_batch_update(crowd->batch, crowd->members, crowd->inputs, MEMBERS, FRAME, crowd->matrices, FLOATS);
}

static void disperse(const Crowd *crowd) {
    OK(rigsmith_batch_free(crowd->batch));
    for (int member = 0; member < MEMBERS; member++) {
        OK(rigsmith_instance_free(crowd->members[member]));
    }
}

static size_t probes_in_a_second(const Scene *scene) {
    size_t total = 0, count;
    for (int frame = 0; frame < 60; frame++) {
        advance(scene, 1);
        OK(rigsmith_instance_probes(scene->hero, NULL, 0, &count));
        total += count;
    }
    return total;
}

void test_detail(const Scene *scene) {
    RigsmithDetail detail;
    OK(rigsmith_instance_detail(scene->hero, &detail));
    CHECK(detail == RIGSMITH_DETAIL_FULL);
    OK(rigsmith_instance_play(scene->hero, "walk"));
    OK(rigsmith_instance_set_detail(scene->hero, RIGSMITH_DETAIL_MEDIUM));
    advance(scene, 60);
    CHECK(probes_in_a_second(scene) > 0);

    OK(rigsmith_instance_set_detail(scene->hero, RIGSMITH_DETAIL_DISTANT));
    FAILS(rigsmith_instance_set_detail(scene->hero, 99), REFUSED, "RIGSMITH_DETAIL");
    FAILS(rigsmith_instance_detail(scene->hero, NULL), NULL, "result");
    OK(rigsmith_instance_detail(scene->hero, &detail));
    advance(scene, 60);
    CHECK(detail == RIGSMITH_DETAIL_DISTANT && probes_in_a_second(scene) == 0);
}

void test_batch(const Scene *scene) {
    const uint32_t skin[SKIN_BONES] = {bone(scene, "head"), bone(scene, "leftFoot")};
    Crowd together = gather(scene, skin), alone = gather(scene, skin);
    RigsmithInputs *looking;
    OK(rigsmith_inputs_new(&looking));
    OK(rigsmith_inputs_set_look_at(looking, (float[]){2, 2, 1}, 1));
    together.inputs[1] = alone.inputs[1] = looking;
    OK(rigsmith_batch_set_threads(together.batch, 1));
    for (int frame = 0; frame < 30; frame++) {
        OK(update(&together));
        for (int member = 0; member < MEMBERS; member++) {
            float *head = alone.matrices + member * SKIN_FLOATS, *foot = head + MATRIX;
            OK(rigsmith_instance_update(alone.members[member], FRAME, alone.inputs[member]));
            OK(rigsmith_instance_model_matrix(alone.members[member], skin[0], head));
            OK(rigsmith_instance_model_matrix(alone.members[member], skin[1], foot));
            for (int axis = 0; axis < 3; axis++) {
                foot[12 + axis] -= foot[4 + axis];
            }
        }
        for (int index = 0; index < FLOATS; index++) {
            CHECK(fabsf(together.matrices[index] - alone.matrices[index]) < 1e-5f);
        }
    }

    RigsmithBatch *bare;
    float before = place(scene, "leftFoot")[2];
    OK(rigsmith_instance_cross_fade(scene->hero, "walk", 0));
    OK(rigsmith_batch_new(NULL, 0, NULL, 0, &bare));
    OK(rigsmith_batch_update(bare, &scene->hero, &scene->inputs, 1, FRAME, NULL, 0));
    CHECK(place(scene, "leftFoot")[2] != before);
    OK(rigsmith_batch_update(together.batch, NULL, NULL, 0, FRAME, NULL, 0));
    OK(rigsmith_batch_free(bare));
    OK(rigsmith_inputs_free(looking));
    disperse(&together);
    disperse(&alone);
}

static void update_from_a_stage(void *crowd, uint32_t stage, RigsmithStagePose *pose) {
    (void)stage, (void)pose;
    FAILS(update(crowd), BUSY, "in use");
}

void test_batch_errors(const Scene *scene) {
    const uint32_t skin[SKIN_BONES] = {0, scene->bones - 1}, too_long[SKIN_BONES] = {0, scene->bones};
    RigsmithBatch *batch;
    FAILS(rigsmith_batch_new(skin, SKIN_BONES, INVERSE_BINDS, MATRIX, &batch), LENGTH, "must be 32");
    FAILS(rigsmith_batch_new(skin, SIZE_MAX, INVERSE_BINDS, SIZE_MAX, &batch), LENGTH, "no array");
    FAILS(rigsmith_batch_new(NULL, 1, INVERSE_BINDS, MATRIX, &batch), NULL, "argument");
    FAILS(rigsmith_batch_new(skin, 1, (float[MATRIX]){NAN}, MATRIX, &batch), REFUSED, "finite");
    CHECK(batch == NULL);
    FAILS(rigsmith_batch_set_threads(NULL, 1), NULL, "handle");

    Crowd crowd = gather(scene, skin);
    float progress, later;
    crowd.matrices[0] = 7;
    OK(rigsmith_instance_action_progress(crowd.members[0], &progress));
    FAILS(rigsmith_batch_update(crowd.batch, crowd.members, crowd.inputs, MEMBERS, FRAME, crowd.matrices, FLOATS - 1),
          LENGTH, "must be 96");
    FAILS(rigsmith_batch_update(crowd.batch, crowd.members, crowd.inputs, SIZE_MAX, FRAME, crowd.matrices, SIZE_MAX),
          LENGTH, "no array");
    FAILS(rigsmith_batch_update(crowd.batch, crowd.members, crowd.inputs, MEMBERS, FRAME, NULL, FLOATS), NULL,
          "result");
    FAILS(rigsmith_batch_update(crowd.batch, crowd.members, NULL, MEMBERS, FRAME, crowd.matrices, FLOATS), NULL,
          "argument");

    Crowd wrong = crowd;
    wrong.members[2] = wrong.members[0];
    FAILS(update(&wrong), REFUSED, "instances 0 and 2 are the same one, so list it once (rigsmith_batch_update)");
    WAS(INVALID);
    wrong.members[2] = NULL;
    FAILS(update(&wrong), NULL, "handle");
    wrong.members[2] = scene->hero;
    OK(rigsmith_instance_update_with(scene->hero, NULL, 0, 0, scene->inputs, update_from_a_stage, &wrong));
    wrong.inputs[2] = NULL;
    FAILS(update(&wrong), NULL, "handle");
    wrong.inputs[2] = scene->inputs;
    OK(rigsmith_batch_new(too_long, SKIN_BONES, INVERSE_BINDS, SKIN_FLOATS, &wrong.batch));
    FAILS(update(&wrong), REFUSED, "past an instance's last");
    WAS(MISMATCH);
    OK(rigsmith_batch_free(wrong.batch));

    // Nothing has changed, and no handle is left in use.
    OK(rigsmith_instance_action_progress(crowd.members[0], &later));
    CHECK(later == progress && crowd.matrices[0] == 7 && wrong.matrices[0] == 7);
    OK(rigsmith_inputs_set_look_at(scene->inputs, NULL, 1));
    OK(update(&crowd));
    disperse(&crowd);
}

// All that a crowd does each frame, with changes of level after each member's first.
void run_crowd(const Scene *scene, int frames) {
    Crowd crowd = gather(scene, (uint32_t[SKIN_BONES]){0, 1});
    for (int frame = 0; frame < frames; frame++) {
        OK(rigsmith_instance_set_detail(crowd.members[2], (RIGSMITH_DETAIL_DISTANT + frame / 20) % 3));
        OK(update(&crowd));
    }
    disperse(&crowd);
}
