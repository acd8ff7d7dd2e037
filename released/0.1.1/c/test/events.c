// Events, inertialization and seeking.

#include "check.h"

void test_events(const Scene *scene) {
    RigsmithInstance *hero = scene->hero;
    RigsmithText name;
    RigsmithEvent events[2];
    size_t count;
    float progress;
    OK(rigsmith_solver_marker_names(scene->solver, &name, 1, &count));
    CHECK(count == 1 && is(name, "hello"));
    FAILS(rigsmith_instance_seek(hero, 0.5f), REFUSED, "no action");
    FAILS(rigsmith_instance_inertialize(hero, "moonwalk", 0.2f), REFUSED, "moonwalk");

    OK(rigsmith_instance_play(hero, "idle"));
    OK(rigsmith_instance_inertialize(hero, "wave", 0.2f));
    OK(rigsmith_instance_update(hero, 0.75f, scene->inputs));
    OK(rigsmith_instance_events(hero, events, 2, &count));
    CHECK(count == 1 && events[0].kind == RIGSMITH_EVENT_MARKER && is(events[0].name, "hello"));
    CHECK(fabsf(events[0].seconds_ago - 0.25f) < 1e-4f);

    OK(rigsmith_instance_seek(hero, 3.5f));
    OK(rigsmith_instance_action_progress(hero, &progress));
    CHECK(progress == 3.5f);
    OK(rigsmith_instance_update(hero, 1000, scene->inputs));
    OK(rigsmith_instance_dropped_events(hero, &count));
    CHECK(count > 100);
}
