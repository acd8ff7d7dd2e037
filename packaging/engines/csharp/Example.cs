// Walks an exported character along a raised floor while it looks at a point. Usage: Example RIG

using System;
using Rigsmith;

static class Example
{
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
                inputs.SetRoot(Trs.At(new Float3(0, 0, 1.2f * dt * frame)));
                inputs.SetLookAt(new Float3(2, 1.6f, 3));
                // A game casts a ray under each foot for these.
                inputs.SetFloor(Limb.LeftFoot, new Float3(0, 0.1f, 0), new Float3(0, 1, 0));
                inputs.SetFloor(Limb.RightFoot, new Float3(0, 0.1f, 0), new Float3(0, 1, 0));
                hero.Update(dt, inputs);
                // A game copies this to its own bones.
                hero.ReadPose(pose);
                lowest = Math.Min(lowest, hero.Contact(Limb.LeftFoot)?.Height ?? lowest);
            }
            float millimetres = 1000 * Math.Abs(lowest);
            Console.WriteLine(FormattableString.Invariant($"lowest sole: {millimetres:F1} mm from the floor"));
        }
    }
}
