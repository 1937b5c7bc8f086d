<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A340-600. See docs/reference/types.md. -->
<PropertyList>
  <name>A346</name>
  <model>AI/Aircraft/A346/A346-Iberia.xml</model>
  <model-origin>
    <forward-m>1.28</forward-m>
  </model-origin>
  <length-m>75.63</length-m>
  <span-m>59.32</span-m>
  <nose-gear-forward-m>29.70</nose-gear-forward-m>
  <main-gear-forward-m>1.43</main-gear-forward-m>
  <gear-track-m>6.89</gear-track-m>
  <door>
    <forward-m>32.10</forward-m>
    <right-m>-2.43</right-m>
    <up-m>5.15</up-m>
  </door>
  <more-door>
    <forward-m>13.84</forward-m>
    <right-m>-2.89</right-m>
    <up-m>5.15</up-m>
  </more-door>
  <inlet>
    <forward-m>13.03</forward-m>
    <right-m>-10.68</right-m>
    <up-m>4.58</up-m>
  </inlet>
  <wing-tip> <forward-m>-6.07</forward-m> <right-m>28.74</right-m> <up-m>7.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-37.21</forward-m> <up-m>8.04</up-m> </tail-cone>
  <roof-m>8.84</roof-m> <belly-m>1.71</belly-m>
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
  <hit-points>300</hit-points>
</PropertyList>
