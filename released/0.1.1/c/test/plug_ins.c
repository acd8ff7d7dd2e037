// What an engine's plug-in needs: the export's files, ids, saved states and a reload.

#include "check.h"

void test_export(const Scene *scene) {
    RigsmithText text;
    RigsmithSide side;
    bool flag;
    OK(rigsmith_solver_prepare(scene->solver));
    OK(rigsmith_solver_model_file(scene->solver, &text));
    CHECK(is(text, "sample.glb"));
    OK(rigsmith_solver_has_file_changed(scene->solver, "sample.glb", (const uint8_t *)"glTF", 4, &flag));
    CHECK(flag);
    OK(rigsmith_solver_grip_prop(scene->solver, "sword", &text));
    CHECK(is(text, "sword"));
    OK(rigsmith_solver_grip_prop_file(scene->solver, "sword", &text));
    CHECK(is(text, "props/sword.glb"));
    FAILS(rigsmith_solver_grip_prop_file(scene->solver, "axe", &text), REFUSED, "axe");
    OK(rigsmith_solver_grip_hand(scene->solver, "sword", &side));
    CHECK(side == RIGSMITH_SIDE_RIGHT);
    OK(rigsmith_solver_has_springs(scene->solver, &flag));
    CHECK(flag);
    OK(rigsmith_solver_has_constraints(scene->solver, &flag));
    CHECK(!flag);

    RigsmithTransform pose[ROOM];
    float weights[ROOM] = {0.25f};
    OK(rigsmith_instance_read_pose(scene->hero, pose, scene->bones));
    FAILS(rigsmith_inputs_set_shape_weights(scene->inputs, (float[]){NAN}, 1), REFUSED, "finite");
    OK(rigsmith_inputs_set_shape_weights(scene->inputs, weights, 1));
    OK(rigsmith_instance_update_from(scene->hero, pose, scene->bones, 0, scene->inputs));
    weights[0] = 0;
    OK(rigsmith_instance_shape_weights(scene->hero, weights, scene->shapes));
    CHECK(weights[0] == 0.25f);
}

void test_ids(const Scene *scene) {
    uint32_t move, sword;
    float value;
    RigsmithText action;
    RigsmithTransform wanted = at(-0.2f, 1.1f, 0.3f), prop;
    CHECK(rigsmith_solver_id(scene->solver, RIGSMITH_ID_KIND_SECOND_HAND, "sword", &sword) == RIGSMITH_NONE);
    FAILS(rigsmith_solver_id(scene->solver, 99, "sword", &sword), REFUSED, "ID_KIND");
    OK(rigsmith_solver_id(scene->solver, RIGSMITH_ID_KIND_ACTION, "move", &move));
    OK(rigsmith_solver_id(scene->solver, RIGSMITH_ID_KIND_GRIP, "sword", &sword));
    FAILS(rigsmith_instance_play_id(scene->hero, sword), REFUSED, "no action");
    OK(rigsmith_instance_play_id(scene->hero, move));
    OK(rigsmith_instance_action(scene->hero, &action));
    CHECK(is(action, "move"));
    OK(rigsmith_instance_set_value(scene->hero, sword, 1, 1));
    OK(rigsmith_instance_place(scene->hero, sword, &wanted));
    advance(scene, 30);
    OK(rigsmith_instance_value(scene->hero, sword, &value));
    CHECK(fabsf(value - 0.5f) < 1e-3f);
    OK(rigsmith_instance_transform(scene->hero, sword, &prop));
    CHECK(fabsf(prop.translation[1] - wanted.translation[1]) < 1e-3f);
}

void test_states(const Scene *scene) {
    size_t length;
    OK(rigsmith_instance_play(scene->hero, "move"));
    advance(scene, 20);
    OK(rigsmith_instance_save_state(scene->hero, NULL, 0, &length));
    uint8_t *saved = malloc(length);
    OK(rigsmith_instance_save_state(scene->hero, saved, length, &length));
    advance(scene, 10);
    float later = place(scene, "leftFoot")[2];
    FAILS(rigsmith_instance_load_state(scene->hero, saved, length - 1), DATA, "damaged");
    OK(rigsmith_instance_load_state(scene->hero, saved, length));
    CHECK(place(scene, "leftFoot")[2] != later);
    advance(scene, 10);
    CHECK(place(scene, "leftFoot")[2] == later);

    RigsmithSolver *changed;
    RigsmithText action;
    FAILS(rigsmith_solver_with_settings(scene->solver, "[]", &changed), DATA, "object");
    OK(rigsmith_solver_with_settings(scene->solver, "{\"springs\": null}", &changed));
    OK(rigsmith_instance_reload(scene->hero, changed));
    OK(rigsmith_instance_action(scene->hero, &action));
    CHECK(is(action, "move"));
    FAILS(rigsmith_instance_load_state(scene->hero, saved, length), DATA, "another export");
    WAS(MISMATCH);
    OK(rigsmith_solver_free(changed));
    free(saved);
}
