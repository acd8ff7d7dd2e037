// Walks an exported character along a raised floor while it looks at a point. Usage: Example RIG
// The rig needs a clip "walk", and foot contact and placement on.

using System;
using Rigsmith;

static class Example
{
    const float Ground = 0.1f;

    // Stands in for an engine's ray cast.
    static Hit? Cast(Probe probe)
    {
        float distance = probe.Origin.Y - Ground;
        if (distance < 0 || distance > probe.Length) return null;
        return new Hit(new Float3(probe.Origin.X, Ground, probe.Origin.Z), new Float3(0, 1, 0));
    }

    static void Main(string[] arguments)
    {
        using (var solver = Solver.Load(arguments[0]))
        using (var hero = solver.Instance())
        using (var inputs = new Inputs())
        {
            var pose = new Trs[solver.BoneCount];
            float dt = 1f / 60, lowest = 1;
            hero.Play("walk");
            for (int frame = 0; frame < 120; frame++)
            {
                inputs.SetRoot(Trs.At(new Float3(0, Ground, 1.2f * dt * frame)));
                inputs.SetLookAt(new Float3(2, 1.6f, 3));
                hero.Update(dt, inputs);
                hero.CastProbes(inputs, Cast);
                // A game copies this to its own bones.
                hero.ReadPose(pose);
                lowest = Math.Min(lowest, hero.Contact(Limb.LeftFoot)?.Height ?? lowest);
            }
            float millimetres = 1000 * Math.Abs(lowest);
            Console.WriteLine(FormattableString.Invariant($"lowest sole: {millimetres:F1} mm from the floor"));
        }
    }
}
