<?xml version="1.0" encoding="UTF-8"?>
<!-- Cessna 177 Cardinal. See docs/reference/types.md. -->
<PropertyList>
  <name>C177</name>
  <model>AI/Aircraft/c177/c177-g-brdo.xml</model>
  <model-origin>
    <forward-m>1.15</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>8.45</length-m>
  <span-m>10.82</span-m>
  <nose-gear-forward-m>3.07</nose-gear-forward-m>
  <main-gear-forward-m>1.13</main-gear-forward-m>
  <gear-track-m>2.50</gear-track-m>
  <wing-tip> <forward-m>1.62</forward-m> <right-m>5.38</right-m> <up-m>1.61</up-m> </wing-tip>
  <tail-cone> <forward-m>-3.76</forward-m> <up-m>0.86</up-m> </tail-cone>
  <roof-m>1.59</roof-m> <belly-m>0.18</belly-m>
  <min-speed-kt>50</min-speed-kt>
  <approach-speed-kt>62</approach-speed-kt>
  <cruise-speed-kt>110</cruise-speed-kt>
  <max-speed-kt>125</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>700</climb-fpm>
  <descent-fpm>1000</descent-fpm>
  <ceiling-ft>13500</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>20</roll-deg-per-s>
  <runway-acceleration-mps2>1.5</runway-acceleration-mps2>
  <endurance-h>5</endurance-h>
  <hit-points>30</hit-points>
</PropertyList>
