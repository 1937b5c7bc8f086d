<?xml version="1.0" encoding="UTF-8"?>
<!-- BAe Jetstream 41. See docs/reference/types.md. -->
<PropertyList>
  <name>JS41</name>
  <model>AI/Aircraft/JS41/JS41-EasternAirways.xml</model>
  <model-origin>
    <forward-m>0.31</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>19.40</length-m>
  <span-m>17.67</span-m>
  <nose-gear-forward-m>7.57</nose-gear-forward-m>
  <main-gear-forward-m>0.32</main-gear-forward-m>
  <gear-track-m>5.95</gear-track-m>
  <wing-tip> <forward-m>1.21</forward-m> <right-m>8.78</right-m> <up-m>2.15</up-m> </wing-tip>
  <tail-cone> <forward-m>-8.63</forward-m> <up-m>2.45</up-m> </tail-cone>
  <roof-m>3.24</roof-m> <belly-m>0.84</belly-m>
  <min-speed-kt>98</min-speed-kt>
  <approach-speed-kt>110</approach-speed-kt>
  <cruise-speed-kt>250</cruise-speed-kt>
  <max-speed-kt>280</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>1.1</deceleration-mps2>
  <climb-fpm>1800</climb-fpm>
  <descent-fpm>1800</descent-fpm>
  <ceiling-ft>25000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>10</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <endurance-h>4</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>80</hit-points>
</PropertyList>
