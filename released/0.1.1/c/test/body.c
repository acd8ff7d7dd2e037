// The skeleton, motion and limbs.

#include "check.h"

typedef RigsmithStatus (*Lister)(const RigsmithSolver *, RigsmithText *, size_t, size_t *);

static bool lists(const Scene *scene, Lister list, const char *wanted) {
    RigsmithText names[ROOM];
    size_t count;
    OK(list(scene->solver, names, ROOM, &count));
    while (count > 0 && !is(names[count - 1], wanted)) {
        count--;
    }
    return count > 0;
}

void test_names(const Scene *scene) {
    CHECK(lists(scene, rigsmith_solver_clip_names, "walk") && !lists(scene, rigsmith_solver_clip_names, "move"));
    CHECK(lists(scene, rigsmith_solver_action_names, "move"));
    CHECK(lists(scene, rigsmith_solver_blend_parameter_names, "speed"));
    CHECK(lists(scene, rigsmith_solver_gesture_names, "wave"));
    CHECK(lists(scene, rigsmith_solver_override_names, "tilt"));
    CHECK(lists(scene, rigsmith_solver_grip_names, "sword"));
    CHECK(lists(scene, rigsmith_solver_emotion_names, "happy"));
    CHECK(lists(scene, rigsmith_solver_material_names, "body"));

    RigsmithText two[2] = {{0}};
    size_t count;
    OK(rigsmith_solver_clip_names(scene->solver, two, 1, &count));
    CHECK(count > 2 && is(two[0], "idle") && two[1].bytes == NULL);
    OK(rigsmith_solver_problems(scene->solver, NULL, 0, &count));
    CHECK(count == 0);

    uint32_t found;
    OK(rigsmith_solver_find_bone(scene->solver, "head", &found));
    OK(rigsmith_solver_bone_parent(scene->solver, found, &found));
    CHECK(found == bone(scene, "neck") && rigsmith_solver_find_bone(scene->solver, "tail", &found) == RIGSMITH_NONE);
}

// A game whose bones are renamed and in the opposite order gets the same pose.
void test_own_skeleton(const Scene *scene) {
    static char names[ROOM][64];
    RigsmithBone bones[ROOM];
    RigsmithTransform pose[ROOM];
    uint32_t last = scene->bones - 1, parent;
    for (uint32_t index = 0; index <= last; index++) {
        RigsmithText name;
        RigsmithBone *game_bone = &bones[last - index];
        OK(rigsmith_solver_bone_name(scene->solver, index, &name));
        snprintf(names[index], sizeof *names, "_%.*s", (int)name.length, name.bytes);
        game_bone->name = names[index];
        game_bone->parent =
            rigsmith_solver_bone_parent(scene->solver, index, &parent) == RIGSMITH_OK ? (int)(last - parent) : -1;
        OK(rigsmith_solver_bone_rest(scene->solver, index, &game_bone->rest));
        pose[last - index] = game_bone->rest;
    }
    Scene game = *scene;
    OK(rigsmith_solver_for_skeleton(scene->solver, bones, scene->bones, &game.solver));
    OK(rigsmith_solver_instance(game.solver, &game.hero));
    OK(rigsmith_inputs_set_look_at(scene->inputs, (float[]){3, 1.6f, 1}, 1));
    OK(rigsmith_instance_settle(scene->hero, scene->inputs));
    OK(rigsmith_instance_skip_easing(game.hero));
    OK(rigsmith_instance_update_from(game.hero, pose, scene->bones, 0, scene->inputs));
    float eye = place(scene, "leftEye")[0];
    CHECK(bone(&game, "head") == last - bone(scene, "head") && eye > 0.06f &&
          fabsf(place(&game, "leftEye")[0] - eye) < 1e-4f);
    OK(rigsmith_instance_free(game.hero));
    OK(rigsmith_solver_free(game.solver));
}

void test_motion(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithText action;
    RigsmithEasing easing;
    RigsmithTransform moved, object = at(-3, 1.4f, 2);
    RigsmithTarget followed = {.kind = RIGSMITH_TARGET_OBJECT, .object = 2},
                   left = {RIGSMITH_TARGET_ANGLES, {150, 0}, 0};
    float number;
    CHECK(rigsmith_instance_action(hero, &action) == RIGSMITH_NONE);
    FAILS(rigsmith_instance_aim(hero, &left), REFUSED, "move-aim");
    OK(rigsmith_instance_cross_fade(hero, "move-aim", 0));
    OK(rigsmith_instance_aim(hero, &left));
    OK(rigsmith_instance_set_blend_parameter(hero, "speed", 0));
    advance(scene, 5);
    OK(rigsmith_instance_action(hero, &action));
    OK(rigsmith_instance_action_progress(hero, &number));
    CHECK(is(action, "move-aim") && number > 0 && place(scene, "leftHand")[0] > 0);

    OK(rigsmith_instance_cross_fade(hero, "idle", 0));
    OK(rigsmith_instance_set_pace(hero, RIGSMITH_FOLLOWER_POINTING, 0.05f, RIGSMITH_EASING_LINEAR));
    OK(rigsmith_instance_pace(hero, RIGSMITH_FOLLOWER_POINTING, &number, &easing));
    OK(rigsmith_instance_set_pointing_arm(hero, RIGSMITH_SIDE_RIGHT));
    OK(rigsmith_inputs_set_object(scene->inputs, 2, &object));
    OK(rigsmith_inputs_set_pointing(scene->inputs, &followed, 1));
    advance(scene, 20);
    CHECK(number == 0.05f && easing == RIGSMITH_EASING_LINEAR && place(scene, "rightHand")[0] < -0.45f);

    RigsmithTarget behind = {RIGSMITH_TARGET_WORLD, {2, 1.6f, -3}, 0};
    OK(rigsmith_instance_set_root_motion_applied(hero, false));
    OK(rigsmith_instance_set_gaze_extent(hero, RIGSMITH_EXTENT_BODY, true));
    OK(rigsmith_inputs_set_gaze(scene->inputs, &behind, 1));
    advance(scene, 15);
    OK(rigsmith_instance_root_motion(hero, &moved));
    CHECK(moved.rotation[1] > 0);

    Scene twin = *scene;
    OK(rigsmith_instance_clone(hero, &twin.hero));
    OK(rigsmith_inputs_clone(scene->inputs, &twin.inputs));
    advance(scene, 3);
    advance(&twin, 3);
    number = place(scene, "rightHand")[0];
    CHECK(place(&twin, "rightHand")[0] == number);
    OK(rigsmith_instance_free(twin.hero));
    OK(rigsmith_inputs_free(twin.inputs));
}

void test_overrides_and_gestures(const Scene *scene) {
    static float values[RIGSMITH_FREEDOMS * ROOM], weights[RIGSMITH_FREEDOMS * ROOM];
    size_t count = RIGSMITH_FREEDOMS * scene->bones, roll = RIGSMITH_FREEDOMS * bone(scene, "head") + 5;
    RigsmithInstance *hero = scene->hero;
    OK(rigsmith_instance_set_override_weight(hero, "tilt", 1, 0));
    advance(scene, 1);
    OK(rigsmith_instance_capture_pose(hero, values, count));
    CHECK(fabsf(values[roll] - 15) < 2);
    values[roll] = -30, weights[roll] = 1;
    OK(rigsmith_instance_set_override_weight(hero, "tilt", 0, 0));
    OK(rigsmith_instance_set_pose_override(hero, values, weights, count));
    advance(scene, 1);
    OK(rigsmith_instance_capture_pose(hero, values, count));
    CHECK(fabsf(values[roll] + 30) < 2);
    OK(rigsmith_instance_set_pose_override(hero, NULL, NULL, 0));

    uint32_t stage;
    CHECK(rigsmith_instance_gesture_stage(hero, "chop", &stage) == RIGSMITH_NONE);
    OK(rigsmith_instance_set_channel_weight(hero, "chop", 1, 1, 0));
    OK(rigsmith_instance_gesture(hero, "chop", 1000));
    OK(rigsmith_instance_nod(hero, 1, 20, 1));
    OK(rigsmith_instance_shake(hero, 1, 20, 1));
    advance(scene, 15);
    OK(rigsmith_instance_capture_pose(hero, values, count));
    OK(rigsmith_instance_gesture_stage(hero, "chop", &stage));
    CHECK(stage < 3 && fabsf(values[roll - 2]) > 1 && fabsf(values[roll - 1]) > 1);
    OK(rigsmith_instance_finish_gesture(hero, "chop"));
    OK(rigsmith_instance_update(hero, 10, scene->inputs));
    CHECK(rigsmith_instance_gesture_stage(hero, "chop", &stage) == RIGSMITH_NONE);
}

void test_limbs(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithHoldStatus status;
    RigsmithContactReport report;
    RigsmithTransform target = at(-0.2f, 1.2f, 0.3f);
    float drift;
    OK(rigsmith_instance_play(hero, "at-table"));
    CHECK(rigsmith_instance_hold_drift(hero, bone(scene, "leftHand"), &drift) == RIGSMITH_NONE);
    OK(rigsmith_instance_set_effector_weight(hero, bone(scene, "leftHand"), 1, 0));
    OK(rigsmith_instance_add_effector(hero, bone(scene, "leftFoot"), 1));
    OK(rigsmith_instance_set_reach_weights(hero, RIGSMITH_REACH_RIGHT_HAND, 1, 0, 0));
    OK(rigsmith_inputs_set_reach_target(scene->inputs, RIGSMITH_REACH_RIGHT_HAND, &target));
    OK(rigsmith_inputs_set_look_at(scene->inputs, (float[]){1, 1.6f, 2}, 1));
    OK(rigsmith_inputs_set_floor(scene->inputs, RIGSMITH_LIMB_RIGHT_FOOT, (float[]){0, 0.2f, 0}, (float[]){0, 1, 0},
                                 1));
    OK(rigsmith_instance_settle(hero, scene->inputs));
    OK(rigsmith_instance_hold_status(hero, &status));
    OK(rigsmith_instance_hold_drift(hero, bone(scene, "leftHand"), &drift));
    OK(rigsmith_instance_contact(hero, RIGSMITH_LIMB_RIGHT_FOOT, &report));
    CHECK(status.active == 2 && status.pinned == 2 && drift < 1e-3f &&
          fabsf(place(scene, "rightHand")[1] - 1.2f) < 1e-3f);
    CHECK(report.has_floor && fabsf(report.height) < 1e-3f && place(scene, "rightFoot")[1] > 0.2f);
    OK(rigsmith_inputs_clear_floor(scene->inputs, RIGSMITH_LIMB_RIGHT_FOOT));
    advance(scene, 1);
    OK(rigsmith_instance_contact(hero, RIGSMITH_LIMB_RIGHT_FOOT, &report));
    CHECK(!report.has_floor && rigsmith_instance_contact(hero, RIGSMITH_LIMB_ADDITIONAL, &report) == RIGSMITH_NONE);
}

void test_grips(const Scene *scene) {
    RigsmithTransform prop, snapped, stand = at(-0.2f, 1.1f, 0.35f);
    RigsmithText grip;
    OK(rigsmith_instance_set_grip_weight(scene->hero, "sword", 1, 0));
    advance(scene, 1);
    OK(rigsmith_instance_prop_transform(scene->hero, "sword", &prop));
    OK(rigsmith_instance_nearest_grip(scene->hero, "sword", RIGSMITH_SIDE_RIGHT, &stand, &grip, &snapped));
    CHECK(is(grip, "sword") && prop.translation[0] < 0 && fabsf(snapped.translation[0] - prop.translation[0]) < 1e-4f);
    CHECK(rigsmith_instance_nearest_grip(scene->hero, "sword", RIGSMITH_SIDE_LEFT, &stand, &grip, &snapped) ==
          RIGSMITH_NONE);
    OK(rigsmith_instance_set_carry_weight(scene->hero, "sword", 0, 0.2f));
    FAILS(rigsmith_instance_set_carry_weight(scene->hero, "axe", 0, 0), REFUSED, "axe");
    FAILS(rigsmith_instance_muzzle_transform(scene->hero, "sword", &prop), REFUSED, "muzzle");
    FAILS(rigsmith_instance_set_second_hand_weight(scene->hero, "sword", 0, 0), REFUSED, "two-handed");
    OK(rigsmith_instance_place_prop(scene->hero, "sword", &stand));
    advance(scene, 1);
    CHECK(place(scene, "rightHand")[2] > 0.15f);
}
