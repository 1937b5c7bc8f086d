<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A350-900. See docs/reference/types.md. -->
<PropertyList>
  <name>A359</name>
  <also>A35K</also>
  <model>AI/Aircraft/A350/359-Asiana.xml</model>
  <model-origin>
    <forward-m>-0.43</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>66.74</length-m>
  <span-m>64.63</span-m>
  <nose-gear-forward-m>28.63</nose-gear-forward-m>
  <main-gear-forward-m>-0.41</main-gear-forward-m>
  <gear-track-m>10.60</gear-track-m>
  <door>
    <forward-m>26.60</forward-m>
    <right-m>-2.59</right-m>
    <up-m>4.74</up-m>
  </door>
  <more-door>
    <forward-m>14.56</forward-m>
    <right-m>-2.93</right-m>
    <up-m>4.84</up-m>
  </more-door>
  <inlet>
    <forward-m>11.40</forward-m>
    <right-m>-12.39</right-m>
    <up-m>4.72</up-m>
  </inlet>
  <wing-tip> <forward-m>-9.87</forward-m> <right-m>31.57</right-m> <up-m>7.65</up-m> </wing-tip>
  <tail-cone> <forward-m>-11.61</forward-m> <up-m>2.41</up-m> </tail-cone>
  <roof-m>2.43</roof-m> <belly-m>1.66</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>488</cruise-speed-kt>
  <max-speed-kt>510</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2700</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>317</indicated-speed-kt>
  <cruise-climb-fpm>1710</cruise-climb-fpm>
  <cruise-altitude-ft>38000</cruise-altitude-ft>
  <endurance-h>17</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>270</hit-points>
</PropertyList>
