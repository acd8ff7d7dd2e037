// A game's own stages and colliders.

#include "check.h"

static void on_stage(void *user, uint32_t stage, RigsmithStagePose *pose) {
    const Scene *scene = user;
    RigsmithTransform local;
    float matrix[16];
    if (stage == 0) {
        OK(rigsmith_stage_pose_local(pose, bone(scene, "hips"), &local));
        local.translation[1] += 1;
        OK(rigsmith_stage_pose_set_local(pose, bone(scene, "hips"), &local));
    } else {
        OK(rigsmith_stage_pose_model_matrix(pose, bone(scene, "head"), matrix));
        CHECK(stage == 9 && matrix[13] > 2);
        OK(rigsmith_stage_pose_turn(pose, bone(scene, "head"), (float[]){0, 1, 0, 0}));
    }
    FAILS(rigsmith_instance_update(scene->hero, 0, scene->inputs), BUSY, "in use");
    FAILS(rigsmith_instance_free(scene->hero), BUSY, "in use");
    FAILS(rigsmith_inputs_free(scene->inputs), BUSY, "in use");
}

void test_stages(const Scene *scene) {
    OK(rigsmith_instance_update_with(scene->hero, NULL, 0, 0, scene->inputs, on_stage, (void *)scene));
    CHECK(place(scene, "leftEye")[1] > 2 && place(scene, "leftEye")[0] < 0);
}

static float to_ball(void *user, float x, float y, float z) {
    const float *centre = user;
    return hypotf(hypotf(x - centre[0], y - centre[1]), z - centre[2]) - 0.035f;
}

static float to_far_wall(void *user, float x, float y, float z) {
    ++*(int *)user;
    return 100 + x + y + z;
}

static void on_posable(void *user, const char *posable) {
    strcat(user, posable ? posable : "none");
}

void test_ghost(const Scene *scene) {
    RigsmithGhost *ghost;
    RigsmithTransform ball = at(0, 0, 0), wrist, open, closed;
    uint32_t finger = bone(scene, "leftMiddleIntermediate");
    char heard[32] = "";
    int asked = 0;
    RigsmithCollider wall = {"default", to_far_wall, &asked};
    advance(scene, 1);
    memcpy(ball.translation, place(scene, "leftMiddleProximal"), sizeof ball.translation);
    ball.translation[1] -= 0.06f;
    OK(rigsmith_instance_local(scene->hero, finger, &open));

    OK(rigsmith_ghost_new(scene->solver, RIGSMITH_SIDE_LEFT, &ghost));
    OK(rigsmith_ghost_on_set_posable(ghost, on_posable, heard));
    OK(rigsmith_ghost_set_posable(ghost, "ball "));
    OK(rigsmith_ghost_set_posable(ghost, NULL));
    CHECK(rigsmith_ghost_close(ghost, scene->hero, &ball, to_ball, ball.translation, NULL, 0) == RIGSMITH_NONE);
    OK(rigsmith_ghost_set_posable_quietly(ghost, "ball"));
    OK(rigsmith_ghost_close(ghost, scene->hero, &ball, to_ball, ball.translation, &wall, 1));
    OK(rigsmith_ghost_wrist(ghost, &wrist));
    OK(rigsmith_ghost_apply(ghost, scene->hero, 1));
    advance(scene, 1);
    OK(rigsmith_instance_local(scene->hero, finger, &closed));
    CHECK(strcmp(heard, "ball none") == 0 && asked > 0 && fabsf(closed.rotation[3] - open.rotation[3]) > 0.01f);
    CHECK(fabsf(wrist.translation[0] - ball.translation[0]) < 0.2f);

    wall.distance = NULL;
    FAILS(rigsmith_ghost_close(ghost, scene->hero, &ball, to_ball, ball.translation, &wall, 1), NULL, "callback");
    FAILS(rigsmith_ghost_close(ghost, scene->hero, &ball, to_ball, NULL, &wall, RIGSMITH_MAX_COLLIDERS + 1), LENGTH,
          "64");
    OK(rigsmith_ghost_free(ghost));
}
