// Level of detail, and the batch update.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Rigsmith;

static partial class Tests
{
    /// <summary>A quarter turn about Z and a move, which a wrong mirror or a wrong order would change.</summary>
    static readonly float[] InverseBind = { 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0.3f, -1, 0.2f, 1 };

    static int[] Skin => new[] { BoneOf("leftHand"), BoneOf("rightFoot") };

    static Batch NewBatch() => new Batch(Skin, InverseBind.Concat(InverseBind).ToArray());

    static float[] RoomFor(int members) => new float[16 * Skin.Length * members];

    /// <summary>With every pairing of two actions and three levels.</summary>
    static List<Instance> NewCrowd(int count) => Enumerable.Range(0, count).Select(number =>
    {
        var member = solver.Instance();
        member.Play(number % 2 == 0 ? "walk" : "run");
        member.SetDetail((Detail)(number % 3));
        return member;
    }).ToList();

    static Inputs[] SharedInputs(int count) => Enumerable.Repeat(inputs, count).ToArray();

    static IEnumerable<float> SkinningMatrix(Instance member, int bone)
    {
        var model = new float[16];
        member.ModelMatrix(bone, model);
        return from column in Enumerable.Range(0, 4)
            from row in Enumerable.Range(0, 4)
            select Enumerable.Range(0, 4).Sum(term => model[4 * term + row] * InverseBind[4 * column + term]);
    }

    static void Details()
    {
        Check(hero.Detail() == Detail.Full);
        hero.SetEmotion("happy", 1);
        var weights = new float[solver.ShapeNames().Length];
        foreach (var detail in new[] { Detail.Medium, Detail.Distant, Detail.Full })
        {
            hero.SetDetail(detail);
            Advance(60);
            hero.ShapeWeights(weights);
            Check(hero.Detail() == detail && (weights.Max() > 0) == (detail == Detail.Full));
        }
        CheckRefused(() => hero.SetDetail((Detail)99), "DETAIL");
    }

    static void Batches()
    {
        const int Members = 200;
        var given = SharedInputs(Members);
        var matrices = RoomFor(Members);
        foreach (bool areRightHanded in new[] { true, false })
        foreach (int threads in new[] { 1, 3, 0 })
        {
            Coordinates.AreRightHanded = areRightHanded;
            List<Instance> together = NewCrowd(Members), alone = NewCrowd(Members);
            using (var batch = NewBatch())
            using (var looking = given[6] = new Inputs())
            {
                looking.SetLookAt(new Float3(3, 1.6f, 1));
                batch.SetThreads(threads);
                for (int frame = 0; frame < 10; frame++)
                {
                    batch.Update(together, given, Frame, matrices);
                    for (int member = 0; member < Members; member++) alone[member].Update(Frame, given[member]);
                }
            }
            var wanted = alone.SelectMany(member => Skin.SelectMany(bone => SkinningMatrix(member, bone)));
            Check(wanted.Zip(matrices, (first, second) => Math.Abs(first - second)).All(gap => gap < 1e-5f));
        }
    }

    /// <summary>Each thread has its own instances, and its own part of one buffer.</summary>
    static void SharedBatch()
    {
        const int Threads = 4, Members = 6, Frames = 100;
        var parts = Enumerable.Range(0, Threads).Select(_ => NewCrowd(Members)).ToArray();
        var whole = NewCrowd(Threads * Members);
        float[] inParts = RoomFor(whole.Count), atOnce = RoomFor(whole.Count);
        int floats = inParts.Length / Threads;
        using (var batch = NewBatch())
        {
            Parallel.For(0, Threads, part =>
            {
                var room = new Span<float>(inParts, part * floats, floats);
                for (int frame = 0; frame < Frames; frame++)
                    batch.Update(parts[part], SharedInputs(Members), Frame, room);
            });
            for (int frame = 0; frame < Frames; frame++) batch.Update(whole, SharedInputs(whole.Count), Frame, atOnce);
        }
        Check(inParts.SequenceEqual(atOnce) && atOnce[15] == 1);
    }

    static void BatchErrors()
    {
        Check(Thrown<RigsmithException>(() => new Batch(new[] { 0 }, new float[17])).Code == ErrorCode.Length);
        CheckRefused(() => new Batch(new[] { 0 }, InverseBind.Select(_ => float.NaN).ToArray()), "finite");
        hero.Play("walk");
        Instance[] one = { hero };
        var gone = solver.Instance();
        gone.Dispose();
        using (Batch bare = new Batch(), skinned = NewBatch(), misfit = new Batch(new[] { -1 }, InverseBind))
        {
            Thrown<ArgumentOutOfRangeException>(() => bare.SetThreads(-1));
            Thrown<ArgumentNullException>(() => bare.Update(null, SharedInputs(0), Frame));
            Thrown<ArgumentNullException>(() => bare.Update(new[] { hero, null }, SharedInputs(2), Frame));
            Thrown<ObjectDisposedException>(() => bare.Update(new[] { hero, gone }, SharedInputs(2), Frame));
            CheckRefused(() => bare.Update(new[] { hero, hero }, SharedInputs(2), Frame), "same");
            CheckRefused(() => misfit.Update(one, SharedInputs(1), Frame, new float[16]), "bone");
            Check(Thrown<RigsmithException>(() => bare.Update(one, SharedInputs(2), Frame)).Code == ErrorCode.Length);
            Check(Thrown<RigsmithException>(() => skinned.Update(one, SharedInputs(1), 1)).Code == ErrorCode.Length);
            Check(hero.ActionProgress() == 0);
            bare.Update(new Instance[0], SharedInputs(0), Frame);
            bare.Update(one, SharedInputs(1), Frame);
            Check(hero.ActionProgress() > 0);
        }
        // It would stay open if one of those had kept hold of it.
        hero.Dispose();
        Check(hero.IsClosed);
    }

    static void BatchesMakeNoGarbage()
    {
        const int Members = 6;
        var crowd = NewCrowd(Members);
        var given = SharedInputs(Members);
        var matrices = RoomFor(Members);
        using (var batch = NewBatch())
        {
            long before = 0;
            for (int frame = 0; frame < 20; frame++)
            {
                if (frame == 1) before = GC.GetAllocatedBytesForCurrentThread();
                crowd[0].SetDetail(crowd[frame % Members].Detail());
                batch.Update(crowd, given, Frame, matrices);
                batch.Update(crowd, given, Frame, new Span<float>(matrices));
            }
            Check(GC.GetAllocatedBytesForCurrentThread() == before);
        }
    }
}
