<?xml version="1.0" encoding="UTF-8"?>
<!-- Saab 340. See docs/reference/types.md. -->
<PropertyList>
  <name>SF34</name>
  <model>AI/Aircraft/SF3/SF3-LoganAir.xml</model>
  <model-origin>
    <forward-m>0.75</forward-m>
    <up-m>0.02</up-m>
  </model-origin>
  <length-m>19.65</length-m>
  <span-m>21.34</span-m>
  <nose-gear-forward-m>7.94</nose-gear-forward-m>
  <main-gear-forward-m>0.68</main-gear-forward-m>
  <gear-track-m>6.71</gear-track-m>
  <wing-tip> <forward-m>0.92</forward-m> <right-m>10.61</right-m> <up-m>2.65</up-m> </wing-tip>
  <tail-cone> <forward-m>-4.23</forward-m> <up-m>1.29</up-m> </tail-cone>
  <roof-m>1.34</roof-m> <belly-m>1.01</belly-m>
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
  <gear-below-kt>120</gear-below-kt>
  <hit-points>80</hit-points>
</PropertyList>
