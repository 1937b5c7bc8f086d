<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A340-300. See docs/reference/types.md. -->
<PropertyList>
  <name>A343</name>
  <model>AI/Aircraft/A343/A343-AirFrance.xml</model>
  <model-origin>
    <forward-m>1.28</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>64.22</length-m>
  <span-m>59.32</span-m>
  <nose-gear-forward-m>23.93</nose-gear-forward-m>
  <main-gear-forward-m>1.47</main-gear-forward-m>
  <gear-track-m>8.65</gear-track-m>
  <door>
    <forward-m>26.16</forward-m>
    <right-m>-2.47</right-m>
    <up-m>5.10</up-m>
  </door>
  <more-door>
    <forward-m>14.02</forward-m>
    <right-m>-2.88</right-m>
    <up-m>5.10</up-m>
  </more-door>
  <inlet>
    <forward-m>11.94</forward-m>
    <right-m>-10.22</right-m>
    <up-m>4.43</up-m>
  </inlet>
  <wing-tip> <forward-m>-6.04</forward-m> <right-m>28.74</right-m> <up-m>7.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-31.51</forward-m> <up-m>8.09</up-m> </tail-cone>
  <roof-m>8.85</roof-m> <belly-m>1.71</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>470</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.6</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>1600</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.4</runway-acceleration-mps2>
  <indicated-speed-kt>301</indicated-speed-kt>
  <cruise-climb-fpm>1300</cruise-climb-fpm>
  <cruise-altitude-ft>35600</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>175</gear-below-kt>
  <hit-points>260</hit-points>
</PropertyList>
