// Calls every function of the ABI. Usage: main RIG CLIP_DATA FRAMES
//
// FRAMES is how long the last two tests run. The heap's totals must not depend on it.

#include "check.h"

uint32_t bone(const Scene *scene, const char *role) {
    uint32_t found;
    OK(rigsmith_solver_role_bone(scene->solver, role, &found));
    return found;
}

const float *place(const Scene *scene, const char *role) {
    static float matrix[16];
    OK(rigsmith_instance_model_matrix(scene->hero, bone(scene, role), matrix));
    return matrix + 12;
}

void advance(const Scene *scene, int frames) {
    while (frames-- > 0) {
        OK(rigsmith_instance_update(scene->hero, 1.0f / 60, scene->inputs));
    }
}

static Scene begin(RigsmithSolver *solver) {
    Scene scene = {.solver = solver};
    OK(rigsmith_solver_instance(solver, &scene.hero));
    OK(rigsmith_inputs_new(&scene.inputs));
    OK(rigsmith_solver_bone_count(solver, &scene.bones));
    OK(rigsmith_solver_shape_names(solver, NULL, 0, &scene.shapes));
    CHECK(scene.bones <= ROOM && scene.shapes <= ROOM);
    return scene;
}

static void end(const Scene *scene) {
    OK(rigsmith_inputs_free(scene->inputs));
    OK(rigsmith_instance_free(scene->hero));
}

// The bytes have a closing zero, which `length` leaves out.
static uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *length = ftell(file);
    rewind(file);
    uint8_t *bytes = calloc(*length + 1, 1);
    CHECK(bytes && fread(bytes, 1, *length, file) == *length);
    fclose(file);
    return bytes;
}

// Misspells a bone's name in the rig.
static void test_problems(uint8_t *rig, size_t rig_length, const uint8_t *clips, size_t clips_length) {
    const char *key = "\"torsoReference\": \"";
    char *found = strstr((char *)rig, key);
    CHECK(found != NULL);
    found[strlen(key)] = '?';

    RigsmithSolver *solver;
    RigsmithProblem problem;
    RigsmithProblemKind kind;
    size_t count;
    OK(rigsmith_solver_from_export(rig, rig_length, clips, clips_length, &solver));
    OK(rigsmith_solver_problems(solver, &problem, 1, &count));
    CHECK(count == 1 && is(problem.path, "hold.torsoReference"));
    OK(rigsmith_solver_problem_kinds(solver, &kind, 1, &count));
    CHECK(count == 1 && kind == RIGSMITH_PROBLEM_KIND_MISSING);
    OK(rigsmith_solver_free(solver));
}

static RigsmithSolver *load_from_memory(const char *rig_path, const char *clips_path) {
    size_t rig_length, clips_length;
    uint8_t *rig = read_file(rig_path, &rig_length), *clips = read_file(clips_path, &clips_length);
    RigsmithSolver *solver;
    RigsmithText clip_data;
    OK(rigsmith_solver_clip_data_file(rig, rig_length, &clip_data));
    CHECK(is(clip_data, "sample.clips.bin"));
    FAILS(rigsmith_solver_from_export(rig, rig_length, clips, clips_length / 2, &solver), DATA, "Export the rig again");
    WAS(DAMAGED);
    OK(rigsmith_solver_from_export(rig, rig_length, clips, clips_length, &solver));
    test_problems(rig, rig_length, clips, clips_length);
    free(rig);
    free(clips);
    return solver;
}

static void count_stages(void *user, uint32_t stage, RigsmithStagePose *pose) {
    RigsmithTransform local;
    *(uint32_t *)user += stage;
    OK(rigsmith_stage_pose_local(pose, 0, &local));
}

// All that a game does each frame, a refused call included.
static void run_frames(const Scene *scene, int frames) {
    RigsmithTransform pose[ROOM], prop;
    RigsmithMaterial material;
    float weights[ROOM];
    uint32_t stages = 0;
    OK(rigsmith_instance_play(scene->hero, "move"));
    OK(rigsmith_instance_gesture(scene->hero, "wave-left", 2));
    for (int frame = 0; frame < frames; frame++) {
        RigsmithTransform root = at(0, 0, frame / 60.0f);
        OK(rigsmith_inputs_set_root(scene->inputs, &root));
        OK(rigsmith_inputs_set_look_at(scene->inputs, (float[]){2, 2, 3}, 1));
        OK(rigsmith_inputs_set_floor(scene->inputs, RIGSMITH_LIMB_LEFT_FOOT, (float[]){0, 0.1f, 0}, (float[]){0, 1, 0},
                                     1));
        OK(rigsmith_instance_set_grip_weight(scene->hero, "sword", 1, 0.2f));
        OK(rigsmith_instance_set_hand_weight(scene->hero, RIGSMITH_SIDE_LEFT, 1, 0.2f));
        FAILS(rigsmith_instance_set_emotion(scene->hero, "smug", 1, 0), REFUSED, "smug");
        advance(scene, 1);
        OK(rigsmith_instance_read_pose(scene->hero, pose, scene->bones));
        OK(rigsmith_instance_update_with(scene->hero, pose, scene->bones, 0, scene->inputs, count_stages, &stages));
        OK(rigsmith_instance_shape_weights(scene->hero, weights, scene->shapes));
        OK(rigsmith_instance_prop_transform(scene->hero, "sword", &prop));
        OK(rigsmith_instance_material(scene->hero, 0, &material));
    }
    CHECK(stages == 9u * frames);
}

int main(int argc, char **argv) {
    void (*const tests[])(const Scene *) = {
        test_names,       test_own_skeleton, test_motion,  test_overrides_and_gestures,
        test_limbs,       test_grips,        test_face,    test_layers,
        test_stages,      test_ghost,        test_errors,  test_handling,
        test_events,      test_placement,    test_springs, test_export,
        test_ids,         test_states,       test_detail,  test_batch,
        test_batch_errors};
    CHECK(argc == 4 && rigsmith_abi_version() >= RIGSMITH_ABI_VERSION && *rigsmith_last_error() == 0);
    WAS(OTHER);
    RigsmithSolver *solver = load_from_memory(argv[1], argv[2]);
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        Scene scene = begin(solver);
        tests[index](&scene);
        end(&scene);
    }
    // An instance outlives its solver's handle.
    Scene last = begin(solver);
    OK(rigsmith_solver_free(solver));
    run_frames(&last, atoi(argv[3]));
    run_crowd(&last, atoi(argv[3]));
    end(&last);
    return EXIT_SUCCESS;
}
