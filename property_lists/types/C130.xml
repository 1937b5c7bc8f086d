<?xml version="1.0" encoding="UTF-8"?>
<!-- Lockheed C-130 Hercules. See docs/reference/types.md. -->
<PropertyList>
  <name>C130</name>
  <model>Scenery/Models/Aircraft/c130-herc-obj1-ba.ac</model>
  <model-origin>
    <forward-m>6.26</forward-m>
    <right-m>-0.04</right-m>
    <up-m>0.27</up-m>
  </model-origin>
  <length-m>29.69</length-m>
  <span-m>40.22</span-m>
  <nose-gear-forward-m>11.46</nose-gear-forward-m>
  <main-gear-forward-m>1.24</main-gear-forward-m>
  <gear-track-m>4.20</gear-track-m>
  <wing-tip> <forward-m>3.45</forward-m> <right-m>20.10</right-m> <up-m>5.02</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.85</forward-m> <up-m>4.66</up-m> </tail-cone>
  <roof-m>4.79</roof-m> <belly-m>0.89</belly-m>
  <min-speed-kt>100</min-speed-kt>
  <approach-speed-kt>120</approach-speed-kt>
  <cruise-speed-kt>290</cruise-speed-kt>
  <max-speed-kt>320</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>1.1</deceleration-mps2>
  <climb-fpm>1800</climb-fpm>
  <descent-fpm>2000</descent-fpm>
  <ceiling-ft>28000</ceiling-ft>
  <max-bank-deg>45</max-bank-deg>
  <roll-deg-per-s>10</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <is-tanker>true</is-tanker>
  <endurance-h>8</endurance-h>
  <payload-kg>19000</payload-kg>
  <role>transport</role>
  <hit-points>200</hit-points>
</PropertyList>
