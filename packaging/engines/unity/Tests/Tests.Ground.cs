// Foot placement through the package's probes.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;

static partial class Tests
{
    /// <summary>In metres.</summary>
    const float MaxSlide = 0.002f;

    static readonly string[] Toes = { "leftToes", "rightToes" };

    /// <summary>
    /// Up twelve steps that are a collider each, along +X. The root rises in jumps, as a controller's does.
    /// </summary>
    static void StairsAreWalked()
    {
        const float Rise = 0.17f, Tread = 0.29f, Start = 2, Speed = 1.2f;
        const int Steps = 12;
        var level = Level.Flat();
        for (int step = 0; step < Steps; step++)
            level.Slabs.Add(new Slab { Centre = new Vector3(Start + step * Tread + 50, (step + 1) * Rise, 0) });
        foreach (var source in new[] { AnimationSource.Rig, AnimationSource.Animator })
        {
            Hero hero = NewHero(), animator = NewHero("walk", WithoutBreath());
            if (source == AnimationSource.Rig) hero.Character.Play("walk");
            float restHeight = hero.Bone("leftToes").Position.Y, deepest = 0, slowest = Speed;
            var stoodOn = new HashSet<float>();
            var last = new Vector3[Toes.Length];
            hero.Character.Ground = level;
            hero.Root.Local = new Trs(new Float3(), Yaw((float)Math.PI / 2), new Float3(1, 1, 1));
            for (int frame = 0; hero.Root.Position.X < Start + Steps * Tread + 1; frame++)
            {
                Check(frame < 2000, "it does not arrive");
                float speed = hero.Character.Paced(new Float3(Speed, 0, 0)).X;
                var place = hero.Root.Position + speed * Hero.Frame * Vector3.UnitX;
                hero.Root.MoveTo(new Vector3(place.X, level.HeightAt(place), 0));
                if (source == AnimationSource.Animator) CopyPose(animator, hero);
                hero.Character.Update(Hero.Frame, source);
                slowest = Math.Min(slowest, speed);
                for (int side = 0; side < Toes.Length; side++)
                {
                    var toes = hero.Bone(Toes[side]).Position;
                    float over = toes.Y - level.HeightAt(toes);
                    deepest = Math.Max(deepest, -over);
                    bool isStill = Vector3.Distance(toes, last[side]) < 1e-3f;
                    if (isStill && Math.Abs(over - restHeight) < 0.005f) stoodOn.Add(level.HeightAt(toes));
                    last[side] = toes;
                }
            }
            string seen = $"stairs, {source}: stood on {stoodOn.Count} of {Steps + 1} levels, toes "
                + $"{1000 * deepest:F1} mm inside at most, slowed to {slowest / Speed:F2}";
            Console.WriteLine(seen);
            // The runtime only watches an Animator's stride, and takes the first two treads in one step.
            int levels = source == AnimationSource.Rig ? Steps + 1 : Steps;
            Check(deepest == 0 && stoodOn.Count >= levels && slowest < 0.6f * Speed && $"{hero.Log}" == "", seen);
        }
    }

    /// <summary>One character's clip as the other's Animator.</summary>
    static void CopyPose(Hero from, Hero to)
    {
        from.Advance(1);
        for (int node = 0; node < from.Model.Nodes.Length; node++)
            to.Model.Nodes[node].Local = from.Model.Nodes[node].Local;
    }

    /// <summary>Each of more platforms than there are objects stands still, and then slides, rises and turns.</summary>
    static void FeetRideAMovingFloor()
    {
        var hero = NewHero("idle");
        var level = new Level();
        hero.Character.Ground = level;
        float worst = 0;
        for (int ride = 0; ride < 6; ride++)
        {
            var deck = new Slab { Centre = new Vector3(20 * ride, 0, 0), Width = 3, Depth = 2, CanMove = true };
            level.Slabs.Add(deck);
            hero.Root.Local = deck.Place;
            hero.Advance(240);
            worst = Math.Max(worst, SlideInARide(hero, deck));
            deck.Exists = ride % 2 == 0;
        }
        string seen = $"moving floors: the toes slid {1000 * worst:F2} mm at most";
        Console.WriteLine(seen);
        Check(worst < MaxSlide && $"{hero.Log}" == "", seen);
    }

    static void AFloorIsSeenToMove()
    {
        var hero = NewHero("idle");
        var deck = new Slab();
        hero.Character.Ground = new Level { Slabs = { deck } };
        hero.Advance(240);
        float restHeight = hero.Bone("leftToes").Position.Y;
        Check(SlideInARide(hero, deck) > MaxSlide, "the feet were to take a step");
        float slide = SlideInARide(hero, deck), sunk = restHeight - deck.Within(hero.Bone("leftToes").Position).Y;
        // A step that starts from the still world lands where its rays met the floor two frames earlier: 17 mm lower.
        Check(slide < MaxSlide && Math.Abs(sunk) < 0.02f, $"{slide}, {sunk}");
    }

    static float SlideInARide(Hero hero, Slab deck)
    {
        var stood = Toes.Select(toes => deck.Within(hero.Bone(toes).Position)).ToArray();
        float worst = 0;
        for (int frame = 0; frame < 240; frame++)
        {
            deck.Centre += Hero.Frame * new Vector3(1, 0.5f, 0.3f);
            deck.Yaw += Hero.Frame * 0.5f;
            hero.Root.Local = deck.Place;
            hero.Advance(1);
            for (int side = 0; side < Toes.Length; side++)
                worst = Math.Max(worst, Vector3.Distance(deck.Within(hero.Bone(Toes[side]).Position), stood[side]));
        }
        return worst;
    }
}
