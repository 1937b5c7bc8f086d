<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A380-800. See docs/reference/types.md. -->
<PropertyList>
  <name>A388</name>
  <model>AI/Aircraft/A380/388-AirFrance.xml</model>
  <model-origin>
    <forward-m>1.20</forward-m>
    <up-m>0.07</up-m>
  </model-origin>
  <length-m>72.67</length-m>
  <span-m>79.69</span-m>
  <nose-gear-forward-m>31.38</nose-gear-forward-m>
  <main-gear-forward-m>0.81</main-gear-forward-m>
  <gear-track-m>8.14</gear-track-m>
  <door>
    <forward-m>30.04</forward-m>
    <right-m>-2.80</right-m>
    <up-m>5.27</up-m>
  </door>
  <more-door>
    <forward-m>19.88</forward-m>
    <right-m>-3.32</right-m>
    <up-m>5.27</up-m>
  </more-door>
  <more-door>
    <forward-m>15.40</forward-m>
    <right-m>-3.35</right-m>
    <up-m>8.05</up-m>
  </more-door>
  <inlet>
    <forward-m>14.11</forward-m>
    <right-m>-16.73</right-m>
    <up-m>5.25</up-m>
  </inlet>
  <wing-tip> <forward-m>-13.52</forward-m> <right-m>39.84</right-m> <up-m>7.58</up-m> </wing-tip>
  <tail-cone> <forward-m>-34.06</forward-m> <up-m>8.03</up-m> </tail-cone>
  <roof-m>10.80</roof-m> <belly-m>1.82</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>488</cruise-speed-kt>
  <max-speed-kt>510</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.8</deceleration-mps2>
  <climb-fpm>2000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>5</roll-deg-per-s>
  <runway-acceleration-mps2>1.5</runway-acceleration-mps2>
  <indicated-speed-kt>317</indicated-speed-kt>
  <cruise-climb-fpm>1480</cruise-climb-fpm>
  <cruise-altitude-ft>38500</cruise-altitude-ft>
  <endurance-h>16</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>290</hit-points>
</PropertyList>
