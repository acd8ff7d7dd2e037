// What a plug-in asks about an export, so that it need not read the rig file. Paths are from that file.

using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    public sealed unsafe partial class Solver
    {
        /// <summary>The clip data that goes with a rig file. A damaged, newer or unexported rig throws.</summary>
        public static string ClipDataFile(byte[] rig)
        {
            RequireVersion();
            Text file;
            fixed (byte* pinned = rig) Check(rigsmith_solver_clip_data_file(pinned, Length(rig), &file));
            return file.ToString();
        }

        public string ModelFile()
        {
            Text file;
            return Check(rigsmith_solver_model_file(this, &file)) ? Read(this, file) : null;
        }

        /// <summary>Whether one of the export's files differs from what was written.</summary>
        public bool HasFileChanged(string file, byte[] bytes)
        {
            bool hasChanged;
            fixed (byte* pinned = bytes)
                Check(rigsmith_solver_has_file_changed(this, file, pinned, Length(bytes), &hasChanged));
            return hasChanged;
        }

        /// <summary>The export with a part of a rig file merged in. Call it before <see cref="ForSkeleton"/>.</summary>
        public Solver WithSettings(string json) =>
            new Solver((out IntPtr made) => rigsmith_solver_with_settings(this, json, out made));

        /// <summary>Readies every clip now, so that no first play has to.</summary>
        public void Prepare() => Check(rigsmith_solver_prepare(this));

        /// <summary>If so, switch off the engine's own VRM springs.</summary>
        public bool HasSprings()
        {
            bool hasSprings;
            Check(rigsmith_solver_has_springs(this, &hasSprings));
            return hasSprings;
        }

        /// <summary>If so, switch off the engine's own VRM constraints.</summary>
        public bool HasConstraints()
        {
            bool hasConstraints;
            Check(rigsmith_solver_has_constraints(this, &hasConstraints));
            return hasConstraints;
        }

        /// <summary>The name of the posable that a grip holds.</summary>
        public string GripProp(string grip)
        {
            Text posable;
            Check(rigsmith_solver_grip_prop(this, grip, &posable));
            return Read(this, posable);
        }

        /// <summary>The model of a grip's prop. Null for one that has only colliders.</summary>
        public string GripPropFile(string grip)
        {
            Text file;
            return Check(rigsmith_solver_grip_prop_file(this, grip, &file)) ? Read(this, file) : null;
        }

        /// <summary>The hand of a grip, or the one that leads where it has two.</summary>
        public Side GripHand(string grip)
        {
            Side side;
            Check(rigsmith_solver_grip_hand(this, grip, &side));
            return side;
        }
    }
}
