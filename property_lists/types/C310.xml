<?xml version="1.0" encoding="UTF-8"?>
<!-- Cessna 310. See docs/reference/types.md. -->
<PropertyList>
  <name>C310</name>
  <model>AI/Aircraft/c310/Models/c310-ai.xml</model>
  <model-origin>
    <forward-m>1.60</forward-m>
    <right-m>0.04</right-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>9.65</length-m>
  <span-m>10.66</span-m>
  <nose-gear-forward-m>3.85</nose-gear-forward-m>
  <main-gear-forward-m>1.47</main-gear-forward-m>
  <gear-track-m>3.58</gear-track-m>
  <wing-tip> <forward-m>2.57</forward-m> <right-m>5.08</right-m> <up-m>1.50</up-m> </wing-tip>
  <tail-cone> <forward-m>-4.38</forward-m> <up-m>1.30</up-m> </tail-cone>
  <roof-m>2.04</roof-m> <belly-m>0.89</belly-m>
  <min-speed-kt>80</min-speed-kt>
  <approach-speed-kt>95</approach-speed-kt>
  <cruise-speed-kt>180</cruise-speed-kt>
  <max-speed-kt>205</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>700</climb-fpm>
  <descent-fpm>1000</descent-fpm>
  <ceiling-ft>20000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>20</roll-deg-per-s>
  <runway-acceleration-mps2>1.5</runway-acceleration-mps2>
  <endurance-h>5</endurance-h>
  <hit-points>40</hit-points>
</PropertyList>
