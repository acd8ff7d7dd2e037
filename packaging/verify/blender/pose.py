"""Usage: pose.py JOBS.json

Opens each job's file in Blender, poses it, and writes to the job's `out`, as JSON, where its named bones and the
corners of its faces are. `../peers/src/babylon.ts` does the same jobs.
"""

import json
import sys
from pathlib import Path
from typing import TypedDict

import bpy
from mathutils import Vector

Point = tuple[float, float, float]


class Job(TypedDict):
    file: str
    out: str
    # The clip's name, or None for the rest pose.
    clip: str | None
    frame: int
    fps: int
    # For every shape, or None to leave them to the clip.
    shapeWeight: float | None


def in_gltf_axes(point: Vector) -> Point:
    return (point.x, point.z, -point.y)


def play(clip: str | None) -> None:
    """The importer gives whatever a clip moves a muted track of that clip's name.

    It has also played the file's first clip, so what another clip leaves alone is not at rest.
    """
    if clip is not None and clip not in bpy.data.actions:
        raise LookupError(f"there is no clip {clip}")
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        animation = owner.animation_data
        if animation is None:
            continue
        animation.action = None
        for track in animation.nla_tracks:
            track.mute = True
            if track.name == clip:
                animation.action = track.strips[0].action
                animation.action_slot = track.strips[0].action_slot


def set_shapes(weight: float) -> None:
    for shapes in bpy.data.shape_keys:
        shapes.animation_data_clear()
        for shape in shapes.key_blocks[1:]:
            shape.value = weight


def bones() -> dict[str, Point]:
    armatures = [item for item in bpy.data.objects if item.type == "ARMATURE"]
    return {
        bone.name: in_gltf_axes(armature.matrix_world @ bone.head)
        for armature in armatures
        for bone in armature.pose.bones
    }


def corners() -> list[Point]:
    points: list[Point] = []
    graph = bpy.context.evaluated_depsgraph_get()
    for item in bpy.context.scene.objects:
        if item.type == "MESH":
            posed = item.evaluated_get(graph)
            points.extend(in_gltf_axes(posed.matrix_world @ vertex.co) for vertex in posed.data.vertices)
    return points


def run(job: Job) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = job["fps"]
    # With its default bone directions, Blender 5.0 misplaces the meshes that hang from the bones of a scaled armature.
    bpy.ops.import_scene.gltf(filepath=job["file"], disable_bone_shape=True, bone_heuristic="TEMPERANCE")
    play(job["clip"])
    if job["shapeWeight"] is not None:
        set_shapes(job["shapeWeight"])
    bpy.context.scene.frame_set(job["frame"])
    Path(job["out"]).write_text(json.dumps({"nodes": bones(), "vertices": corners()}))


def main() -> None:
    jobs: list[Job] = json.loads(Path(sys.argv[1]).read_text())
    for job in jobs:
        try:
            run(job)
        except (LookupError, RuntimeError) as error:
            sys.exit(f"Blender cannot open {job['file']}: {error}")


if __name__ == "__main__":
    main()
