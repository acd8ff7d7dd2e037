using System;
using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>One character: what it is playing, its weights, and its pose. rigsmith.h describes each call.</summary>
    public sealed unsafe partial class Instance : Handle
    {
        /// <summary>Room for a pose on its way in, so that the game's own array is left alone.</summary>
        readonly Trs[] mirrored;

        internal Instance(int boneCount, Maker make) : base(Make(make)) { mirrored = new Trs[boneCount]; }

        protected override bool ReleaseHandle() => rigsmith_instance_free(handle) == OK;

        public Instance Clone() =>
            new Instance(mirrored.Length, (out IntPtr made) => rigsmith_instance_clone(this, out made));

        /// <summary>Solves a frame on the action that is playing.</summary>
        public void Update(float dt, Inputs inputs) => Check(rigsmith_instance_update(this, dt, inputs));

        /// <summary>Solves a frame on the game's own animated pose: a local transform for each bone.</summary>
        public void UpdateFrom(Trs[] pose, float dt, Inputs inputs)
        {
            fixed (Trs* pinned = Mirrored(pose))
                Check(rigsmith_instance_update_from(this, pinned, Length(pose), dt, inputs));
        }

        /// <summary>Either of those, with the game's own stages. The pose may be null.</summary>
        public void UpdateWith(Trs[] pose, float dt, Inputs inputs, Stage stage)
        {
            using (var loan = Loan.Begin())
            fixed (Trs* pinned = Mirrored(pose))
                Check(rigsmith_instance_update_with(
                    this, pinned, Length(pose), dt, inputs, Loan.OnStage, loan.Add(stage)));
        }

        Trs[] Mirrored(Trs[] pose)
        {
            // The runtime refuses a pose of another length without reading it.
            if (pose?.Length != mirrored.Length) return pose;
            for (int bone = 0; bone < pose.Length; bone++) mirrored[bone] = pose[bone].Mirrored;
            return mirrored;
        }

        public void SkipEasing() => Check(rigsmith_instance_skip_easing(this));

        public void Settle(Inputs inputs) => Check(rigsmith_instance_settle(this, inputs));

        /// <summary>Writes each bone's solved transform, relative to its parent.</summary>
        public void ReadPose(Trs[] pose)
        {
            fixed (Trs* pinned = pose) Check(rigsmith_instance_read_pose(this, pinned, Length(pose)));
            for (int bone = 0; bone < pose.Length; bone++) pose[bone] = pose[bone].Mirrored;
        }

        public Trs Local(int bone)
        {
            Trs local;
            Check(rigsmith_instance_local(this, (uint)bone, &local));
            return local.Mirrored;
        }

        /// <summary>Writes sixteen numbers, by columns.</summary>
        public void ModelMatrix(int bone, float[] matrix)
        {
            fixed (float* pinned = Sixteen(matrix)) Check(rigsmith_instance_model_matrix(this, (uint)bone, pinned));
            Mirror.Matrix(matrix);
        }

        /// <summary>Writes each shape's weight, from 0 to 1.</summary>
        public void ShapeWeights(float[] weights)
        {
            fixed (float* pinned = weights) Check(rigsmith_instance_shape_weights(this, pinned, Length(weights)));
        }
    }
}
