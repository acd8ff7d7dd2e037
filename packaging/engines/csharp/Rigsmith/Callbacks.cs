using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Rigsmith
{
    /// <summary>The signed distance from a point in world space to a surface: negative inside.</summary>
    public delegate float Distance(Float3 point);

    /// <summary>A game's own stage. It is called with 0 and then with 9.</summary>
    public delegate void Stage(int stage, StagePose pose);

    /// <summary>Unity's ahead-of-time compiler knows this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    /// <summary>
    /// Lends delegates to one call of the runtime, whose <c>user</c> pointer is then a place in this thread's list. An
    /// exception may not cross the runtime, so the first is kept and thrown when the call is over.
    /// </summary>
    unsafe struct Loan : IDisposable
    {
        [ThreadStatic] static List<Delegate> lent;
        [ThreadStatic] static ExceptionDispatchInfo thrown;

        public static readonly Native.StageCallback OnStage = CallStage;
        public static readonly Native.DistanceCallback OnDistance = CallDistance;
        public static readonly Native.PosableCallback OnPosable = CallListener;

        int start;

        public static Loan Begin() => new Loan { start = (lent ?? (lent = new List<Delegate>())).Count };

        public IntPtr Add(Delegate callback)
        {
            if (callback == null) throw new ArgumentNullException(nameof(callback));
            lent.Add(callback);
            return (IntPtr)(lent.Count - 1);
        }

        public void Dispose()
        {
            lent.RemoveRange(start, lent.Count - start);
            var first = thrown;
            thrown = null;
            first?.Throw();
        }

        [MonoPInvokeCallback(typeof(Native.StageCallback))]
        static void CallStage(IntPtr user, uint stage, IntPtr pose)
        {
            var outer = StagePose.Running;
            try { if (thrown == null) ((Stage)lent[(int)user])((int)stage, StagePose.Begin(pose)); }
            catch (Exception error) { thrown = ExceptionDispatchInfo.Capture(error); }
            StagePose.Running = outer;
        }

        [MonoPInvokeCallback(typeof(Native.DistanceCallback))]
        static float CallDistance(IntPtr user, float x, float y, float z)
        {
            try { if (thrown == null) return ((Distance)lent[(int)user])(new Float3(x, y, z).Converted); }
            catch (Exception error) { thrown = ExceptionDispatchInfo.Capture(error); }
            return float.PositiveInfinity;
        }

        /// <summary>A ghost registers once, so its listener is the delegate that was lent last.</summary>
        [MonoPInvokeCallback(typeof(Native.PosableCallback))]
        static void CallListener(IntPtr user, byte* posable)
        {
            try { ((Action<string>)lent[lent.Count - 1])(Native.Read(posable)); }
            catch (Exception error) { thrown = ExceptionDispatchInfo.Capture(error); }
        }
    }

    /// <summary>The pose in the middle of a frame. Outside its own <see cref="Stage"/>, its calls throw.</summary>
    public unsafe partial struct StagePose
    {
        /// <summary>The ticket of the stage that this thread is in.</summary>
        [ThreadStatic] internal static long Running;
        static long issued;

        IntPtr pose;
        long ticket;

        internal static StagePose Begin(IntPtr pose) =>
            new StagePose { pose = pose, ticket = Running = Interlocked.Increment(ref issued) };

        IntPtr Current => ticket == Running ? pose : IntPtr.Zero;

        /// <summary>Relative to the bone's parent, without root motion.</summary>
        public Trs Local(int bone)
        {
            Trs local;
            Native.Check(Native.rigsmith_stage_pose_local(Current, (uint)bone, &local));
            return local.Converted;
        }

        /// <summary>Writes sixteen numbers, by columns.</summary>
        public void ModelMatrix(int bone, float[] matrix)
        {
            fixed (float* pinned = matrix) ModelMatrix(bone, pinned, Native.Count(matrix));
        }

        void ModelMatrix(int bone, float* matrix, int count)
        {
            Native.RequireSixteen(count);
            Native.Check(Native.rigsmith_stage_pose_model_matrix(Current, (uint)bone, matrix));
            Conversion.Matrix(matrix);
        }

        public void SetLocal(int bone, Trs local)
        {
            local = local.Converted;
            Native.Check(Native.rigsmith_stage_pose_set_local(Current, (uint)bone, &local));
        }

        /// <summary>Turns a bone about its own origin by a rotation in model space.</summary>
        public void Turn(int bone, Rotation rotation)
        {
            rotation = rotation.Converted;
            Native.Check(Native.rigsmith_stage_pose_turn(Current, (uint)bone, &rotation));
        }
    }
}
