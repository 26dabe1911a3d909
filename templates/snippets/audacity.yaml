title: Audacity
checks:
  - name: An export has its length, and is not silent
    expr: |
      let out = audio("~/Music/out.wav");
      near(out.duration, 10, 0.1) and not out.silent
  - name: An export sounds like the reference
    expr: |
      audio("~/Music/out.wav").likeness(reference.audio("~/Music/out.wav")) > 0.9
  - name: The sound fades in and out
    expr: |
      let out = audio("~/Music/out.wav");
      out.fades_in(2) and out.fades_out(2)
  - name: The peak is normalised
    expr: |
      near(audio("~/Music/out.wav").peak, -1, 0.2)
  - name: A track is muted
    expr: |
      aup3("~/Music/mix.aup3").tracks["Music"].mute
  - name: A label is in its place
    expr: |
      near(aup3("~/Music/mix.aup3").labels["Intro"].start, 2, 0.2)
