<?xml version="1.0" encoding="UTF-8"?>
<!-- Saab 2000. See docs/reference/types.md. -->
<PropertyList>
  <name>SB20</name>
  <model>AI/Aircraft/Saab-2000/Saab-2000-EasternAirways.xml</model>
  <model-origin>
    <forward-m>0.61</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>27.30</length-m>
  <span-m>24.74</span-m>
  <nose-gear-forward-m>11.53</nose-gear-forward-m>
  <main-gear-forward-m>0.61</main-gear-forward-m>
  <gear-track-m>8.17</gear-track-m>
  <door>
    <forward-m>9.02</forward-m>
    <right-m>-0.92</right-m>
    <up-m>1.84</up-m>
  </door>
  <wing-tip> <forward-m>1.03</forward-m> <right-m>12.24</right-m> <up-m>2.75</up-m> </wing-tip>
  <tail-cone> <forward-m>-8.53</forward-m> <up-m>1.56</up-m> </tail-cone>
  <roof-m>1.60</roof-m> <belly-m>1.11</belly-m>
  <min-speed-kt>105</min-speed-kt>
  <approach-speed-kt>118</approach-speed-kt>
  <cruise-speed-kt>320</cruise-speed-kt>
  <max-speed-kt>360</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>2200</climb-fpm>
  <descent-fpm>2000</descent-fpm>
  <ceiling-ft>25000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <endurance-h>4</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>110</hit-points>
</PropertyList>
