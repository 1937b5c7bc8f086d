<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 747-400. See docs/reference/types.md. -->
<PropertyList>
  <name>B744</name>
  <also>B748</also>
  <model>AI/Aircraft/747/744-AirChina.xml</model>
  <model-origin>
    <forward-m>1.97</forward-m>
    <up-m>0.05</up-m>
  </model-origin>
  <length-m>70.60</length-m>
  <span-m>65.00</span-m>
  <nose-gear-forward-m>27.59</nose-gear-forward-m>
  <main-gear-forward-m>1.98</main-gear-forward-m>
  <gear-track-m>7.42</gear-track-m>
  <door>
    <forward-m>25.83</forward-m>
    <right-m>-2.88</right-m>
    <up-m>4.73</up-m>
  </door>
  <more-door>
    <forward-m>16.55</forward-m>
    <right-m>-3.15</right-m>
    <up-m>4.73</up-m>
  </more-door>
  <inlet>
    <forward-m>12.32</forward-m>
    <right-m>-13.49</right-m>
    <up-m>4.01</up-m>
  </inlet>
  <wing-tip> <forward-m>-10.70</forward-m> <right-m>31.51</right-m> <up-m>6.17</up-m> </wing-tip>
  <tail-cone> <forward-m>-33.08</forward-m> <up-m>8.66</up-m> </tail-cone>
  <roof-m>9.82</roof-m> <belly-m>2.06</belly-m>
  <min-speed-kt>140</min-speed-kt>
  <approach-speed-kt>155</approach-speed-kt>
  <cruise-speed-kt>490</cruise-speed-kt>
  <max-speed-kt>530</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.8</deceleration-mps2>
  <climb-fpm>2000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>45000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>5</roll-deg-per-s>
  <runway-acceleration-mps2>1.6</runway-acceleration-mps2>
  <indicated-speed-kt>327</indicated-speed-kt>
  <cruise-climb-fpm>1730</cruise-climb-fpm>
  <cruise-altitude-ft>35500</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>280</hit-points>
</PropertyList>
