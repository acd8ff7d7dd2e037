// A caller's mistakes. Under valgrind, none may touch memory that it was not given.

#include "check.h"

void test_errors(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithSolver *solver = scene->solver;
    FAILS(rigsmith_solver_load("no/such.rig.json", &solver), DATA, "no/such.rig.json");
    CHECK(rigsmith_last_error_kind() == RIGSMITH_ERROR_KIND_NOT_FOUND);
    CHECK(solver == NULL);
    OK(rigsmith_solver_free(NULL));
    FAILS(rigsmith_solver_from_export((const uint8_t *)"{", 1, NULL, 0, &solver), DATA, "line 1");
    WAS(DAMAGED);
    FAILS(rigsmith_solver_for_skeleton(scene->solver, &(RigsmithBone){"a", 5, at(0, 0, 0)}, 1, &solver), DATA, "");
    FAILS(rigsmith_instance_add_layers(hero, "["), DATA, "cannot be read");

    FAILS(rigsmith_solver_load(NULL, &solver), NULL, "string");
    WAS(INVALID);
    FAILS(rigsmith_solver_instance(scene->solver, NULL), NULL, "result");
    FAILS(rigsmith_solver_from_export(NULL, 1, NULL, 0, &solver), NULL, "argument");
    FAILS(rigsmith_instance_update(NULL, 0, scene->inputs), NULL, "(rigsmith_instance_update)");
    FAILS(rigsmith_instance_update(hero, 0, NULL), NULL, "handle");
    FAILS(rigsmith_instance_read_pose(hero, NULL, scene->bones), NULL, "result");
    FAILS(rigsmith_instance_update_with(hero, NULL, 0, 0, scene->inputs, NULL, NULL), NULL, "callback");
    FAILS(rigsmith_instance_play(hero, "wa\xfflk"), UTF8, "UTF-8");

    void *small = malloc(4);
    const size_t wrong[] = {1, scene->bones - 1, scene->bones + 1, SIZE_MAX};
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++) {
        FAILS(rigsmith_instance_read_pose(hero, small, wrong[index]), LENGTH, "must be");
        FAILS(rigsmith_instance_update_from(hero, small, wrong[index], 0, scene->inputs), LENGTH, "must be");
        FAILS(rigsmith_instance_capture_pose(hero, small, wrong[index]), LENGTH, "must be");
        FAILS(rigsmith_instance_set_pose_override(hero, small, small, wrong[index]), LENGTH, "must be");
    }
    FAILS(rigsmith_instance_shape_weights(hero, small, scene->shapes + 1), LENGTH, "must be");
    FAILS(rigsmith_solver_from_export(small, SIZE_MAX, NULL, 0, &solver), LENGTH, "no array");
    FAILS(rigsmith_instance_local(hero, UINT32_MAX, small), REFUSED, "no bone 4294967295");
    free(small);

    FAILS(rigsmith_instance_play(hero, "moonwalk"), REFUSED, "no action or clip \"moonwalk\"");
    WAS(NOT_FOUND);
    FAILS(rigsmith_instance_set_pointing_arm(hero, 2), REFUSED, "RIGSMITH_SIDE");
    WAS(INVALID);
    FAILS(rigsmith_inputs_set_gaze(scene->inputs, &(RigsmithTarget){.kind = 99}, 1), REFUSED, "RIGSMITH_TARGET");
    FAILS(rigsmith_inputs_set_look_at(scene->inputs, (float[]){NAN, 0, 0}, 1), REFUSED, "finite");
    FAILS(rigsmith_inputs_set_floor(scene->inputs, UINT32_MAX, (float[]){0, 0, 0}, (float[]){0, 1, 0}, 1), REFUSED,
          "limb");
    OK(rigsmith_instance_update(hero, NAN, scene->inputs));
    CHECK(isfinite(place(scene, "head")[1]));
}
