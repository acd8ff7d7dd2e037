using System;
using System.Collections.Generic;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>A rig bound to a skeleton. It never changes, and many characters share it.</summary>
    public sealed unsafe partial class Solver : Handle
    {
        Solver(Maker make) : base(Make(make))
        {
            UIntPtr count;
            Check(rigsmith_solver_bone_count(this, &count));
            BoneCount = (int)count;
        }

        protected override bool ReleaseHandle() => rigsmith_solver_free(handle) == OK;

        /// <summary>Loads an exported rig, with the clip data beside it.</summary>
        public static Solver Load(string path) => new Solver((out IntPtr made) => rigsmith_solver_load(path, out made));

        public static Solver FromExport(byte[] rig, byte[] clipData) => new Solver((out IntPtr made) =>
        {
            fixed (byte* first = rig, second = clipData)
                return rigsmith_solver_from_export(first, Length(rig), second, Length(clipData), out made);
        });

        /// <summary>The same rig on a game's own skeleton at rest, whose bones it then numbers as given.</summary>
        public Solver ForSkeleton(Bone[] bones) => new Solver((out IntPtr made) =>
        {
            using (var pins = new Pins())
            {
                var plain = Array.ConvertAll(bones, bone => new Native.Bone
                {
                    Name = pins.String(bone.Name), Parent = bone.Parent, Rest = bone.Rest.Converted,
                });
                return rigsmith_solver_for_skeleton(this, (Native.Bone*)pins.Array(plain), Length(plain), out made);
            }
        });

        /// <summary>Makes one character, at rest.</summary>
        public Instance Instance() =>
            new Instance(BoneCount, (out IntPtr made) => rigsmith_solver_instance(this, out made));

        public int BoneCount { get; }

        public Bone Bone(int bone)
        {
            Text name;
            Trs rest;
            uint parent;
            Check(rigsmith_solver_bone_name(this, (uint)bone, &name));
            Check(rigsmith_solver_bone_rest(this, (uint)bone, &rest));
            bool hasParent = Check(rigsmith_solver_bone_parent(this, (uint)bone, &parent));
            return new Bone { Name = Read(this, name), Parent = hasParent ? (int)parent : -1, Rest = rest.Converted };
        }

        public int? FindBone(string name)
        {
            uint bone;
            return Check(rigsmith_solver_find_bone(this, name, &bone)) ? (int)bone : (int?)null;
        }

        /// <summary>The bone of a VRM 1.0 role such as "leftHand".</summary>
        public int? RoleBone(string role)
        {
            uint bone;
            return Check(rigsmith_solver_role_bone(this, role, &bone)) ? (int)bone : (int?)null;
        }

        public Problem[] Problems()
        {
            var problems = List(this,
                (items, room, count) => rigsmith_solver_problems(this, (Native.Problem*)items, room, count),
                (Native.Problem found) =>
                    new Problem { Path = $"{found.Path}", Message = $"{found.Message}", IsError = found.IsError != 0 });
            // As numbers, since not every runtime can pin an array of enums.
            var kinds = List(this,
                (items, room, count) => rigsmith_solver_problem_kinds(this, (ProblemKind*)items, room, count),
                (int kind) => (ProblemKind)kind);
            for (int index = 0; index < problems.Length; index++) problems[index].Kind = kinds[index];
            return problems;
        }

        /// <summary>Each shape's mesh and its own name, in the order of their weights.</summary>
        public KeyValuePair<string, string>[] ShapeNames() => List(this,
            (items, room, count) => rigsmith_solver_shape_names(this, (ShapeName*)items, room, count),
            (ShapeName shape) => new KeyValuePair<string, string>(shape.Mesh.ToString(), shape.Name.ToString()));

        delegate int NameLister(Solver solver, Text* names, UIntPtr capacity, UIntPtr* count);

        string[] NamesOf(NameLister list) => Names(this, (items, room, count) => list(this, (Text*)items, room, count));

        public string[] ClipNames() => NamesOf(rigsmith_solver_clip_names);
        public string[] ActionNames() => NamesOf(rigsmith_solver_action_names);
        public string[] BlendParameterNames() => NamesOf(rigsmith_solver_blend_parameter_names);
        public string[] MarkerNames() => NamesOf(rigsmith_solver_marker_names);
        public string[] GestureNames() => NamesOf(rigsmith_solver_gesture_names);
        public string[] OverrideNames() => NamesOf(rigsmith_solver_override_names);
        public string[] GripNames() => NamesOf(rigsmith_solver_grip_names);
        public string[] SocketNames() => NamesOf(rigsmith_solver_socket_names);
        public string[] EmotionNames() => NamesOf(rigsmith_solver_emotion_names);
        public string[] MaterialNames() => NamesOf(rigsmith_solver_material_names);
    }
}
