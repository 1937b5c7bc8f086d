<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 737-900. See docs/reference/types.md. -->
<PropertyList>
  <name>B739</name>
  <also>B39M</also>
  <model>AI/Aircraft/739/739-Delta.xml</model>
  <model-origin>
    <forward-m>-0.24</forward-m>
    <up-m>0.04</up-m>
  </model-origin>
  <length-m>42.22</length-m>
  <span-m>35.69</span-m>
  <nose-gear-forward-m>16.93</nose-gear-forward-m>
  <main-gear-forward-m>-0.24</main-gear-forward-m>
  <gear-track-m>5.72</gear-track-m>
  <door>
    <forward-m>16.03</forward-m>
    <right-m>-1.60</right-m>
    <up-m>2.64</up-m>
  </door>
  <wing-tip> <forward-m>-4.20</forward-m> <right-m>16.97</right-m> <up-m>3.99</up-m> </wing-tip>
  <tail-cone> <forward-m>-19.87</forward-m> <up-m>4.51</up-m> </tail-cone>
  <roof-m>5.11</roof-m> <belly-m>1.21</belly-m>
  <min-speed-kt>133</min-speed-kt>
  <approach-speed-kt>145</approach-speed-kt>
  <cruise-speed-kt>453</cruise-speed-kt>
  <max-speed-kt>473</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2600</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>299</indicated-speed-kt>
  <cruise-climb-fpm>1750</cruise-climb-fpm>
  <cruise-altitude-ft>34500</cruise-altitude-ft>
  <endurance-h>6.5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>170</hit-points>
</PropertyList>
